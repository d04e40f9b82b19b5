"""The coach's advice: a call, its reason and its figures, all from one set of `Trials`."""

import math
from enum import Enum, auto
from statistics import fmean

from msgspec import Struct

from games.bots.hard import trained
from games.bots.lineup import ALL_HARD, Lineup
from games.bots.odds import load_tables
from games.bots.playouts import Choice
from games.engine.calls import Call, Kind
from games.engine.lances import Phase
from games.engine.seats import partner_of
from games.engine.view import SeatView
from games.study import convention
from games.study.trials import Trials

FAVOURITE, DESPERATE = convention.FAVOURITE, convention.DESPERATE

#: A round has this many deals. With more than `_FULL_ROUND` choices, fewer of them are played out.
DEALS = 250
ROUNDS = 4
_FULL_ROUND = 4
#: A choice gives way to a less conventional one only if that adds more than this to the chance of the game.
NEAR_TIE = 0.01
#: And this many standard errors.
_BENEFIT_OF_DOUBT = 0.5
#: Both again, for discards: the best of fifteen is often just the luckiest.
_DISCARD_MARGINS = 0.02, 1.5
#: A choice is tried again while it is within this many standard errors of being the advice.
_IN_THE_RUNNING = 2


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
    LET_OTHERS_CUT = auto()
    DRAW_FOR_THE_SCORE = auto()
    SLIGHT_EDGE = auto()
    BEATEN = auto()
    DEJE_LOSES = auto()
    PARTNER_HOLDS = auto()
    HEAR_PARTNER = auto()
    WORTH_KEEPING = auto()


class Outlook(Struct, frozen=True):
    choice: Choice
    #: Of winning the game.
    chance: float


class Advice(Struct, frozen=True):
    #: A legal call. With `defers`, it is what to say if "Tú dirás" cannot be said.
    call: Call
    reason: Reason
    #: The pair's chance in the lance being played, or in each lance during the mus.
    lances: dict[Phase, float]
    defers: bool = False
    #: The chance of winning the game, and the same for the best call of another kind.
    chance: float | None = None
    runner_up: Outlook | None = None
    #: A bluff that clearly does better than the call against these rivals. It is never the call itself.
    bluff: Outlook | None = None
    #: Of the deals in which the pair wins the lance being played, the share that the partner's cards win.
    partners_share: float = 0
    #: Passing or refusing all but loses the game, so the call fights, even as the underdog.
    last_chance: bool = False


def prepare() -> None:
    """Builds the tables that the first advice would otherwise wait for."""
    trained()
    load_tables()


def advise(view: SeatView, lineup: Lineup = ALL_HARD, *, may_defer: bool = True) -> Advice:
    """The same arguments give the same advice."""
    best, trials = weigh(view, lineup, may_defer=may_defer)
    lances, chance, other = trials.lances, trials.chance(best), runner_up(best, trials)
    if best.defers:
        holds = trials.partners_share > 1 / 2 and lances[view.phase] >= FAVOURITE
        reason = Reason.PARTNER_HOLDS if holds else Reason.HEAR_PARTNER
    else:
        reason = reason_for(view, best.call, fmean(lances.values()))
    if reason is Reason.BLUFF:
        # Whoever would rather not bluff needs to know what the plain call costs.
        other = convention.in_usual_order(view, trials.choices, lances, trials.partners_share)[0]
    otherwise = Outlook(other, min(max(chance + trials.gain(other, best)[0], 0), 1))
    share, fights = trials.partners_share, reason is Reason.LAST_CHANCE
    return Advice(best.call, reason, lances, best.defers, chance, otherwise, None, share, fights)


def weigh(view: SeatView, lineup: Lineup, *, may_defer: bool = True) -> tuple[Choice, Trials]:
    """The most conventional choice that no other clearly beats. Only close ones get further rounds."""
    # A review cannot tell whether a person has already handed the answer over, and no computer does.
    beside_a_computer = view.seat is not None and partner_of(view.seat) not in lineup.humans
    choices = running = convention.choices_at(view, may_defer=may_defer and beside_a_computer)
    tie, doubt = _DISCARD_MARGINS if view.phase is Phase.DESCARTE else (NEAR_TIE, _BENEFIT_OF_DOUBT)
    trials = Trials(view, lineup, seed=0)

    def beats(one: Choice, other: Choice, errors: float) -> bool:
        gain, error = trials.gain(one, other)
        return gain > tie + errors * error

    for _ in range(ROUNDS):
        trials.play(running, math.ceil(DEALS * min(_FULL_ROUND / len(running), 1)), counted=DEALS)
        usual = convention.in_usual_order(view, choices, trials.lances, trials.partners_share)
        order = [one for one in usual if one in running] or usual[:1]
        best = next(one for one in order if not any(beats(other, one, doubt) for other in order))
        place = order.index(best)
        running = [
            *(one for one in order[:place] if not beats(best, one, doubt + _IN_THE_RUNNING)),
            best,
            *(one for one in order[place + 1 :] if beats(one, best, doubt - _IN_THE_RUNNING)),
        ]
        if running == [best]:
            break
    return best, trials


def runner_up(choice: Choice, trials: Trials) -> Choice:
    """The best choice that is not much the same: another size of bet, or "Tú dirás", would teach little."""
    others = [one for one in trials.choices if one != choice]
    unlike = [one for one in others if one.call.kind is not choice.call.kind and not one.defers]

    def assured_gain(one: Choice) -> float:
        gain, error = trials.gain(one, choice)
        return gain - error

    return max(unlike or others, key=assured_gain)


def reason_for(view: SeatView, call: Call, in_lance: float) -> Reason:
    ahead = in_lance >= FAVOURITE
    match call.kind:
        case Kind.MUS:
            hides = ahead and convention.is_worth_cutting(view, in_lance)
            return Reason.LET_OTHERS_CUT if hides else Reason.IMPROVE
        case Kind.NO_HAY_MUS if ahead:
            return Reason.PLAY_THESE
        case Kind.NO_HAY_MUS:
            return Reason.WORTH_KEEPING if convention.is_worth_cutting(view, in_lance) else Reason.DENY_RIVALS
        case Kind.DESCARTE:
            usual = convention.choices_at(view, may_defer=False)[0].call
            same = convention.meaning(call, view) == convention.meaning(usual, view)
            return Reason.KEEP_THE_BEST if same else Reason.DRAW_FOR_THE_SCORE
        case Kind.PASO if ahead:
            return Reason.LIE_LOW if in_lance >= convention.STRONG else Reason.SLIGHT_EDGE
        case Kind.PASO:
            return Reason.TOO_WEAK
        case Kind.QUIERO if convention.deje_loses(view):
            return Reason.DEJE_LOSES
        case Kind.QUIERO:
            return Reason.FAVOURITE if ahead else Reason.WORTH_THE_PRICE
        case Kind.NO_QUIERO if ahead:
            return Reason.TOO_RISKY
        case Kind.NO_QUIERO:
            return Reason.LEAVE_TO_PARTNER if convention.partner_is_asked(view) else Reason.BEATEN
        case Kind.ORDAGO if convention.is_desperate(view):
            return Reason.LAST_CHANCE
    return Reason.VALUE if ahead else Reason.BLUFF
