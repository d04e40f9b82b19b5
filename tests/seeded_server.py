"""The `mus` command with a seeded deal. The product itself has no way to fix the cards."""

import os
from datetime import UTC, date, datetime, timedelta
from itertools import cycle
from random import Random

import django

from games.engine import match
from games.engine.cards import parse_cards
from mus_site.cli import main

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "mus_site.settings"
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    django.setup()
    from games import services
    from rooms.daily import days

    services.chance = Random(os.environ.get("SEED", "mus"))
    # The daily game's cards still follow from the secret key, but not from the day on which a test runs.
    seed_for = days.seed_for
    days.seed_for = lambda day: seed_for(date(2030, 6, 1))
    if deals := os.environ.get("DEALS"):
        # Dealt in turn, again and again: "|" parts the deals, and "," their hands.
        prepared = cycle([tuple(map(parse_cards, deal.split(","))) for deal in deals.split("|")])
        match.random_hands = lambda rng: next(prepared)
    if grace := os.environ.get("BOOKED_GRACE"):
        from tests.rooms.sponsor import CupByName

        cup = CupByName([None] * 4, datetime(2020, 7, 6, 10, tzinfo=UTC), timedelta(seconds=int(grace)))
        cup.__enter__()
    main()
