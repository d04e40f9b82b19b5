from importlib import import_module

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "mus_site"

    def ready(self) -> None:
        # Importing them registers their jobs.
        import_module("mus_site.personal_data.erasure")
        import_module("mus_site.personal_data.merge")
