from importlib import import_module

from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "rooms.tournaments"

    def ready(self) -> None:
        import_module("rooms.tournaments.receivers")
        import_module("rooms.tournaments.services.score_keys")
