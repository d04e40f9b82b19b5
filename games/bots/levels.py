"""The three levels, and the one function that a table calls."""

from enum import StrEnum
from random import Random

from games.bots import hard
from games.bots.manners import Partner
from games.bots.prudence import honest_moves
from games.bots.strategy import Question, Strategy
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
    Level.HARD: Strategy(hard.decide),
}


def choose(
    view: SeatView,
    level: Level,
    rng: Random,
    partner: Partner = Partner.COMPUTER,
    humans: frozenset[int] = frozenset(),
) -> Call:
    """A legal call for the view's seat. `humans` are the seats that people are playing."""
    question = Question(view, rng)
    if partner is not Partner.COMPUTER:
        humans |= {partner_of(question.seat)}
    return STRATEGIES[level].calls([question], partner, humans)[0]
