from importlib import import_module

from django.apps import AppConfig
from django.core import checks
from django.utils.module_loading import autodiscover_modules

from rooms.voice.checks import check_ice_settings


class RoomsConfig(AppConfig):
    name = "rooms"

    def ready(self) -> None:
        checks.register(check_ice_settings)
        import_module("rooms.common.guest_limit")  # Connects its receiver.
        import_module("rooms.common.ids")  # Registers `<id:…>`.
        import_module("rooms.maintenance.retention")  # Registers its job.
        autodiscover_modules("receivers")  # Of every app.
