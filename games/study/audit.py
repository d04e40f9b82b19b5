"""Checks hints against fresh deals, on which every call is tried, also those that a hint never gives."""

from collections.abc import Iterator
from itertools import islice
from random import Random
from time import process_time

from msgspec import Struct

from games.bots import Level
from games.bots.lineup import Lineup
from games.bots.playouts import Choice
from games.engine.calls import Call, Kind
from games.engine.variant import Variant
from games.engine.view import SeatView
from games.study import convention
from games.study.advice import Advice, advise
from games.study.self_play import turns
from games.study.trials import Trials

#: A hint clearly loses if another call is better by more than this, and by more than `CLEAR` standard errors.
LOSS, CLEAR = 0.02, 2
#: The chance in the lance, on the fresh deals, below which a quiero has none.
NO_CHANCE = 0.01
#: Deals for all calls, and then new ones for the hint and the calls that might beat it.
SCREENING, DECIDING = 200, 1000
LARGE_BETS = (10, 20)
#: One decision in this many is taken, so that the positions come from many games.
_STRIDE = 7


class Checked(Struct, frozen=True):
    view: SeatView
    advice: Advice
    #: Processor time that the hint took.
    seconds: float
    #: The calls that clearly beat it.
    better: tuple[Choice, ...]
    accepts_with_no_chance: bool


def audit(positions: int, reyes: Variant | int, seed: int) -> Iterator[Checked]:
    """The positions come from games at Normal and at Hard. The seat that is asked counts as a person."""
    found = turns(Variant.of(reyes), (Level.NORMAL, Level.HARD), Random(seed))
    for number, (table, seat) in enumerate(islice(found, 0, positions * _STRIDE, _STRIDE), 1):
        view, lineup, began = table.view(seat), Lineup(humans=frozenset({seat})), process_time()
        advice = advise(view, lineup)
        yield check(view, lineup, advice, process_time() - began, seed=number)


def check(view: SeatView, lineup: Lineup, advice: Advice, seconds: float, *, seed: int) -> Checked:
    """`seed` must not be 0, which gives a hint's own deals."""
    hint, others = Choice(advice.call, advice.defers), convention.choices_at(view, may_defer=True)
    if Kind.ENVIDO in view.legal:
        others += [Choice(Call(hint.call.seat, Kind.ENVIDO, bet)) for bet in LARGE_BETS]
    others = [one for one in others if one != hint]
    trials = Trials(view, lineup, 2 * seed)
    trials.play([hint, *others], SCREENING)
    gains = {one: trials.gain(one, hint) for one in others}
    suspects = [one for one, (gain, error) in gains.items() if gain + error > LOSS]
    accepts = hint.call.kind is Kind.QUIERO and not convention.deje_loses(view)
    if suspects or (accepts and trials.lances[view.phase] < 10 * NO_CHANCE):
        trials = Trials(view, lineup, 2 * seed + 1)
        trials.play([hint, *suspects], DECIDING)
    gains = {one: trials.gain(one, hint) for one in suspects}
    better = tuple(one for one, (gain, error) in gains.items() if gain > max(LOSS, CLEAR * error))
    return Checked(view, advice, seconds, better, accepts and trials.lances[view.phase] < NO_CHANCE)
