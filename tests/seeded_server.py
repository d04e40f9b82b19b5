"""The `mus` command with a seeded deal. The product itself has no way to fix the cards."""

import asyncio
import os
from datetime import UTC, date, datetime, timedelta
from itertools import cycle
from random import Random

import django

from games.engine import match
from games.engine.cards import parse_cards
from mus_site.cli import main


def answer_late(seconds):
    """A post waits this long before it is carried out, and again after. Other requests wait a third."""
    from mus_site.serving.crowds import Handler

    handle = Handler.handle

    async def late(handler, scope, receive, send):
        is_post = scope["method"] == "POST"

        async def send_late(message):
            if is_post and message["type"] == "http.response.start":
                await asyncio.sleep(seconds)
            await send(message)

        await asyncio.sleep(seconds if is_post else seconds / 3)
        await handle(handler, scope, receive, send_late)

    Handler.handle = late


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
    if lag := os.environ.get("LAG"):
        answer_late(float(lag))
    main()
