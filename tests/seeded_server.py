"""The `mus` command with a seeded deal. The product itself has no way to fix the cards."""

import os
from random import Random

import django

from mus_site.cli import main

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "mus_site.settings"
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    django.setup()
    from games import services

    services.chance = Random(os.environ.get("SEED", "mus"))
    main()
