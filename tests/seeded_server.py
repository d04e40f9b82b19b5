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


def seed_everything(seed):
    """The computers' dice are apart from the deals', since how often they are thrown depends on timing."""
    from games import pacer, services
    from games.state import signalling

    def dice(table, *occasion):
        return Random(repr((seed, table.prompt, len(table.talk), occasion)))

    think, send = pacer.think, signalling.send
    services.chance = Random(seed)
    pacer.think = lambda table, seat: think(table, seat, dice(table, seat))
    signalling.send = lambda table, seat, sena, at, _: send(table, seat, sena, at, dice(table, seat, sena))
    # Where a rival is looking goes by the clock.
    signalling.risk = lambda *_: 0.25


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
    from rooms.common import rates
    from rooms.daily import days

    seed_everything(os.environ.get("SEED", "mus"))
    rates.REDIS_SECONDS = 10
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
