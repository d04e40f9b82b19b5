from importlib import import_module

from django.apps import AppConfig


class StatsConfig(AppConfig):
    name = "stats"

    def ready(self) -> None:
        # Importing it connects its signal receivers.
        import_module("stats.recording")
        import_module("stats.rebuild_job")  # Registers its job.
