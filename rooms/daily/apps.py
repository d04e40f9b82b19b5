from importlib import import_module

from django.apps import AppConfig


class DailyConfig(AppConfig):
    name = "rooms.daily"

    def ready(self) -> None:
        import_module("rooms.daily.receivers")
