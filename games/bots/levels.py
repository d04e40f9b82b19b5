"""The three levels, and the one function that a table calls."""

from enum import StrEnum
from random import Random

import numpy as np

from games.bots.discards import best_discard
from games.bots.manners import Partner, polite_moves
from games.bots.moves import to_call
from games.bots.prudence import prudent_moves, without_bluffs
from games.bots.reading import read
from games.bots.situation import situation_of
from games.bots.styles import DICE, Style, styled_moves
from games.engine.calls import Call, Kind
from games.engine.lances import Phase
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


def choose(
    view: SeatView,
    level: Level,
    rng: Random,
    partner: Partner = Partner.COMPUTER,
    humans: frozenset[int] = frozenset(),
) -> Call:
    """A legal call for the view's seat. `humans` are the seats that people are playing."""
    if view.seat is None or not view.legal:
        raise ValueError("it is not this viewer's turn")
    if view.phase is Phase.DESCARTE:
        return Call(view.seat, Kind.DESCARTE, cards=best_discard(view.cards, view.reyes))
    if partner is not Partner.COMPUTER:
        humans |= {partner_of(view.seat)}
    seen = situation_of(read([view], humans))
    allowed = polite_moves(prudent_moves(seen), seen, partner)
    if level is Level.EASY:
        allowed = without_bluffs(allowed, seen)
    dice = np.array([[rng.random() for _ in range(DICE)]])
    return to_call(styled_moves(seen, np.array([STYLES[level]]), allowed, dice)[0], view.seat, view.target)
