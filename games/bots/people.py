"""The styles that an estimate takes a person to have, and which of them a seat's calls so far suggest."""

import numpy as np
from msgspec import Struct

from games.bots.arrays import Flags, Floats, Ints
from games.bots.moves import Move
from games.bots.prudence import prudent_moves
from games.bots.situation import Situation
from games.bots.styles import Style, styled_moves
from games.engine.tally import BettingHabits

#: A tally counts for this share of its calls, since no person is exactly one of the styles.
_TRUST = 0.5
#: This share of the mix never moves, so that no advice rests on one rival's leak.
_DOUBT = 0.15


class Profile(Struct, frozen=True):
    style: Style
    #: Of the mix, before anything has been seen.
    share: float
    #: How often it opens, refuses, raises and says órdago, of the times that it could.
    habits: tuple[float, float, float, float]
    #: The log-odds that a sound pair wins a whole game against two of them.
    edge: float
    #: How much the score then matters, beside what it does between Hard players.
    lead: float = 1
    #: Whether it also makes the calls that no computer player would.
    reckless: bool = False


_SOUND = Style(
    cut=10.3,
    bet=0.62,
    raise_=0.85,
    ordago=0.97,
    caution=0.05,
    ordago_caution=0.12,
    reading=0.8,
    despair=0.13,
    bluff=0.1,
    heavy=0.15,
    blur=0.7,
)
_TIMID = _SOUND._replace(bet=0.78, raise_=0.95, caution=0.25, ordago_caution=0.3, bluff=0, despair=0.05)
_LITERAL = _SOUND._replace(cut=11, reading=0.1, caution=0.25, ordago_caution=0.3, bluff=0, blur=1.5)
_BLUFFER = _SOUND._replace(bet=0.5, raise_=0.7, ordago=0.88, caution=0, bluff=0.4, heavy=0.3, reading=0.5)
_ACCEPTS_ALL = _SOUND._replace(caution=-1, ordago_caution=-1, reading=0, bluff=0)
_BETS_ALL = _SOUND._replace(cut=8, raise_=0.97, ordago=0.99, caution=-1, reading=0, bluff=0.85, heavy=0)
_STAKES_ALL = _SOUND._replace(cut=8, ordago=0.05, ordago_caution=-1, reading=0)

PEOPLE = {
    "timid": Profile(_TIMID, 0.17, (0.28, 0.89, 0.01, 0.02), 0.5),
    "ignores the bets": Profile(_LITERAL, 0.2, (0.42, 0.79, 0.06, 0.05), 0.6),
    "sound": Profile(_SOUND, 0.33, (0.47, 0.8, 0.03, 0.04), 0.5),
    "bluffs": Profile(_BLUFFER, 0.17, (0.71, 0.7, 0.07, 0.06), 0.8),
    "accepts everything": Profile(_ACCEPTS_ALL, 0.08, (0.4, 0.02, 0.09, 0.08), 2, lead=0.6, reckless=True),
    "bets on anything": Profile(_BETS_ALL, 0.03, (0.92, 0.27, 0.04, 0.08), 1.4),
    "órdago on anything": Profile(_STAKES_ALL, 0.02, (0.95, 0.25, 0.72, 0.9), 3.6, lead=0.35, reckless=True),
}
_STYLES = np.array([one.style for one in PEOPLE.values()])
_SHARES = np.array([one.share for one in PEOPLE.values()])
_HABITS = np.array([one.habits for one in PEOPLE.values()])
_RECKLESS = np.array([one.reckless for one in PEOPLE.values()])
EDGES = np.array([one.edge for one in PEOPLE.values()])
LEADS = np.array([one.lead for one in PEOPLE.values()])


def likely_styles(tally: BettingHabits) -> Floats:
    """By place in `PEOPLE`: the chance that a seat with this tally plays so."""
    shown = np.array([tally.bets, tally.refusals, tally.raises, tally.ordagos])
    occasions = np.array([tally.openings, tally.answers, tally.answers, tally.openings + tally.answers])
    fit = np.log(_HABITS) @ shown + np.log1p(-_HABITS) @ (occasions - shown)
    weights = _SHARES * np.exp(_TRUST * (fit - fit.max()))
    chances: Floats = (1 - _DOUBT) * weights / weights.sum() + _DOUBT * _SHARES
    return chances


def allowed_moves(seen: Situation, styles: Ints) -> Flags:
    """`styles` has a place in `PEOPLE` for each row."""
    allowed, reckless = prudent_moves(seen), _RECKLESS[styles]
    for move in (Move.QUIERO, Move.ORDAGO):
        allowed[reckless, move] = seen.legal[reckless, move]
    return allowed


def moves(seen: Situation, styles: Ints, allowed: Flags, dice: Floats) -> Ints:
    return styled_moves(seen, _STYLES[styles], allowed, dice)
