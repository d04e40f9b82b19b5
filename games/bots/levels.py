"""The three levels, and the one function that a table calls."""

from enum import StrEnum
from random import Random

import numpy as np

from games.bots import hard
from games.bots.arrays import Flags
from games.bots.characters import QUIRKS, Character, Quirk, Quirky
from games.bots.manners import Partner
from games.bots.moves import Move
from games.bots.prudence import firm_moves, honest_moves, prudent_moves
from games.bots.situation import Situation
from games.bots.strategy import Decision, Strategy
from games.bots.styles import Style
from games.engine.calls import Call
from games.engine.seats import partner_of
from games.engine.view import SeatView


class Level(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


_EASY = Style(
    cut=12.5,
    bet=0.7,
    raise_=0.9,
    ordago=0.995,
    caution=0,
    ordago_caution=0.25,
    reading=0,
    despair=0.01,
    blur=1.8,
)
_NORMAL = Style(
    cut=9.8,
    bet=0.62,
    raise_=0.8,
    ordago=0.97,
    caution=0.05,
    ordago_caution=0.15,
    reading=0.9,
    despair=0.13,
    bluff=0.1,
    heavy=0.15,
)
STRATEGIES = {
    Level.EASY: Strategy(_EASY.decide, honest_moves),
    Level.NORMAL: Strategy(_NORMAL.decide),
    Level.HARD: Strategy(hard.decide, firm_moves),
}


def strategy_for(level: Level, character: Character | None = None, edition: int = hard.EDITION) -> Strategy:
    """At Hard all characters play alike, and only Hard has editions."""
    if level is not Level.HARD:
        return STRATEGIES[level] if character is None else _styled(level, QUIRKS[character])
    if edition == hard.EDITION:
        return STRATEGIES[level]
    return Strategy(hard.trained(edition).policy.decide, prudent_moves if edition == 1 else firm_moves)


def _styled(level: Level, quirk: Quirk) -> Strategy:
    usual, changes = (_EASY, quirk.easy) if level is Level.EASY else (_NORMAL, quirk.normal)

    def allow(seen: Situation) -> Flags:
        daring = quirk.dares & quirk.when(seen)
        allowed = np.where(daring[:, None], prudent_moves(seen), STRATEGIES[level].allow(seen))
        allowed[:, Move.NO_HAY_MUS] |= quirk.hasty & seen.legal[:, Move.NO_HAY_MUS]
        return allowed

    return Strategy(Quirky(usual, usual._replace(**changes), quirk.when).decide, allow)


def choose(
    view: SeatView,
    level: Level,
    rng: Random,
    partner: Partner = Partner.COMPUTER,
    humans: frozenset[int] = frozenset(),
    character: Character | None = None,
    edition: int = hard.EDITION,
) -> Call:
    """A legal call for the view's seat. `humans` are the seats that people are playing."""
    question = Decision(view, rng)
    if partner is not Partner.COMPUTER:
        humans |= {partner_of(question.seat)}
    return strategy_for(level, character, edition).calls([question], partner, humans)[0]
