from importlib import import_module

from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "rooms.clubs"

    def ready(self) -> None:
        import_module("rooms.clubs.receivers")
