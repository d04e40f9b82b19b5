"""A hint: what Hard would call, and the facts that explain it."""

from enum import Enum, auto

from msgspec import Struct

from games.bots.review import assess, game_chance
from games.engine.calls import Call, Kind
from games.engine.lances import Phase
from games.engine.seats import pair_of, partner_of
from games.engine.view import SeatView
from games.study.chances import chances_at

#: A hint uses none of the figures that come from playing deals out, so it asks for few.
DEALS = 8
FAVOURITE = 0.5
#: With this chance or less, the rivals are about to win whatever happens.
DESPERATE = 0.25


class Reason(Enum):
    IMPROVE = auto()
    PLAY_THESE = auto()
    DENY_RIVALS = auto()
    KEEP_THE_BEST = auto()
    VALUE = auto()
    BLUFF = auto()
    LAST_CHANCE = auto()
    TOO_WEAK = auto()
    LIE_LOW = auto()
    FAVOURITE = auto()
    WORTH_THE_PRICE = auto()
    LEAVE_TO_PARTNER = auto()
    TOO_RISKY = auto()


class Advice(Struct, frozen=True):
    call: Call
    reason: Reason
    #: The pair's chance in the lance being played, or in each lance during the mus.
    lances: dict[Phase, float]


def advise(view: SeatView) -> Advice:
    call, lances = assess(view, deals=DEALS).suggestion, chances_at(view)
    return Advice(call, reason_for(view, call, sum(lances.values()) / len(lances)), lances)


def reason_for(view: SeatView, call: Call, in_lance: float) -> Reason:
    ahead = in_lance >= FAVOURITE
    match call.kind:
        case Kind.MUS:
            return Reason.IMPROVE
        case Kind.NO_HAY_MUS:
            return Reason.PLAY_THESE if ahead else Reason.DENY_RIVALS
        case Kind.DESCARTE:
            return Reason.KEEP_THE_BEST
        case Kind.PASO:
            return Reason.LIE_LOW if ahead else Reason.TOO_WEAK
        case Kind.QUIERO:
            return Reason.FAVOURITE if ahead else Reason.WORTH_THE_PRICE
        case Kind.NO_QUIERO if partner_of(call.seat) in view.to_act:
            return Reason.LEAVE_TO_PARTNER
        case Kind.NO_QUIERO:
            return Reason.TOO_RISKY
    if ahead:
        return Reason.VALUE
    in_game = game_chance(view.score, view.mano, pair_of(call.seat), reyes=view.variant, target=view.target)
    return Reason.LAST_CHANCE if call.kind is Kind.ORDAGO and in_game <= DESPERATE else Reason.BLUFF
