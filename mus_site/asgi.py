import os

import django
from django.core.management import CommandError

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "mus_site.settings")
django.setup()

# These import models, so Django must be set up first.
from channels.routing import ProtocolTypeRouter  # noqa: E402

from mus_site.serving import startup  # noqa: E402
from mus_site.serving.crowds import Handler  # noqa: E402
from mus_site.serving.echo import echoing  # noqa: E402
from mus_site.serving.proxy import behind_proxy  # noqa: E402
from rooms.maintenance.scheduler import Housekeeper  # noqa: E402
from rooms.realtime.lost_time import lost_time  # noqa: E402
from rooms.routing import sockets  # noqa: E402

try:
    # `mus serve` has done this already; a bare `daphne` has not.
    startup.prepare()
except CommandError as error:
    raise SystemExit(str(error)) from None

application = Housekeeper(
    echoing(behind_proxy(ProtocolTypeRouter({"http": Handler(), "websocket": lost_time.watched(sockets)})))
)
