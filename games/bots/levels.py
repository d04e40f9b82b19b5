"""The three levels, and the one function that a table calls."""

from enum import StrEnum
from random import Random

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


STYLES = {
    Level.EASY: Style(11, 0.72, 0.9, 0.99, 0.2, 0.25, reading=0.4, despair=0.04, blur=0.8),
    Level.NORMAL: Style(10.5, 0.6, 0.82, 0.97, 0.08, 0.12, reading=0.9, despair=0.08, bluff=0.08, heavy=0.15),
    Level.HARD: Style(10.5, 0.55, 0.8, 0.97, 0.05, 0.1, reading=0.9, despair=0.1, bluff=0.12, heavy=0.2),
}
STRATEGIES = {level: Strategy(style.decide) for level, style in STYLES.items()}
STRATEGIES[Level.EASY] = Strategy(STYLES[Level.EASY].decide, honest_moves)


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
