"""The seeded `mus` command, sending to the tests' push service alone, and with no night.

Its workers start from this module too, so they are changed in the same way.
"""

import os
import re
from datetime import timedelta
from runpy import run_module

from rooms.notifications import night
from rooms.notifications.services import addresses

addresses.SERVICES = (re.escape(os.environ["PUSH_SERVICE"]),)
night.is_night = lambda zone, at: False
night.next_night = lambda zone, at: at + timedelta(days=1)

if __name__ == "__main__":
    run_module("tests.seeded_server", run_name="__main__")
