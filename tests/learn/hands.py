"""Finished hands, made without a database."""

from random import Random

from games.engine.chance import random_hands
from games.engine.hand import Deal, start
from games.engine.match import REYES, Rules, Standing
from games.engine.play import apply
from games.engine.seats import SEATS, next_seat
from games.engine.senas import allowed_senas
from games.engine.tally import BettingHabits
from games.state.table import Author, SentSena, Source
from games.study.played import PlayedHand
from tests.tables import NOON, varied_call


def random_hand(seed):
    rng, senas = Random(seed), []
    reyes, score = rng.choice(REYES), (rng.randrange(40), rng.randrange(40))
    hand = start(Deal(reyes, 40, rng.randrange(4), score, random_hands(rng), seed % 3 == 0))
    while not hand.over:
        if (allowed := allowed_senas(hand, seat := rng.randrange(4))) and rng.random() < 0.4:
            seen_by = ((seat + 2) % 4, next_seat(seat))[: rng.randint(1, 2)]
            senas.append(SentSena(seat, allowed[0], hand.mus_rounds, len(hand.calls), seen_by, NOON))
        hand = apply(hand, varied_call(hand, rng), rng.choice)
    return PlayedHand(
        number=1,
        rules=Rules(reyes=reyes),
        hand=hand,
        dealt_to=tuple(rng.choice((seat + 1, None)) for seat in SEATS),
        authors=(Author(Source.PLAYER),) * len(hand.calls),
        senas=tuple(senas),
        standing=Standing(),
        tallies=tuple(BettingHabits(openings=9, bets=rng.randrange(9)) for _ in SEATS),
    )
