from importlib import import_module

from django.apps import AppConfig


class LearnConfig(AppConfig):
    name = "rooms.learn"
    label = "learn"

    def ready(self) -> None:
        import_module(f"{self.name}.receivers")
