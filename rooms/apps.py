from importlib import import_module

from django.apps import AppConfig
from django.core import checks

from rooms.voice.checks import check_ice_settings


class RoomsConfig(AppConfig):
    name = "rooms"

    def ready(self) -> None:
        checks.register(check_ice_settings)
        # Importing it connects its signal receiver.
        import_module("rooms.common.guest_limit")
        import_module("rooms.maintenance.retention")  # Registers its job.
