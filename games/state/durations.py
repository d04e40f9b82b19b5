"""How long each event stays on show, in seconds at the normal speed.

Pages play events by these figures, and the server adds the same ones up to know when a question opens.
An event with no time of its own is shown together with the next.
"""

from collections.abc import Sequence

from games.engine import events as ev
from games.engine.calls import Kind
from games.engine.lances import Phase
from games.engine.seats import SEATS

#: The quiet after new cards in which computers signal. It never depends on what they hold.
SENA_WINDOW = 2.0
#: In an órdago's showdown the hands turn over one by one, and each has this long.
TURNING_A_HAND = 0.8

_HOLD: dict[type, float] = {
    ev.Dealt: 0.3,
    ev.Reshuffled: 1.3,
    ev.Drew: 0.6,
    ev.ManoMoved: 0.8,
    ev.Opened: 0.0,
    ev.DejePaid: 1.2,
    ev.GameWon: 0.6,
}
_SETTLED_HOLD = {
    ev.How.EN_PASO: 0.8,
    ev.How.ACCEPTED: 0.9,
    ev.How.REFUSED: 0.0,
    ev.How.UNCONTESTED: 1.2,
    ev.How.NOBODY: 1.0,
    ev.How.ORDAGO: 1.7,
}
#: A lance that pays this many piedras is worth a longer look.
_BIG_PAYMENT = 8


def opens_senas(event: ev.Event, corrido: bool) -> bool:
    """Whether players have something new to signal after this event."""
    return event == ev.Opened(Phase.GRANDE) if corrido else isinstance(event, ev.Dealt | ev.Drew)


def hold(events: Sequence[ev.Event], index: int, *, senas_on: bool, corrido: bool) -> float:
    event = events[index]
    following = events[index + 1] if index + 1 < len(events) else None
    match event:
        case ev.Called():
            # Its bubble stays up by itself, beside the lance's outcome, unless it ends a round of mus.
            return 0.7 if isinstance(following, ev.Opened) or _is_fourth_mus(events, index) else 0.0
        case ev.Declared():
            return 0.0 if isinstance(following, ev.Settled) else 1.2
        case ev.Settled():
            return _SETTLED_HOLD[event.how]
        case ev.Shown():
            return len(SEATS) * TURNING_A_HAND if is_showdown(following) else 0.9
        case ev.Counted():
            return _payment(event, wins=isinstance(following, ev.GameWon))
    return _HOLD[type(event)] + (SENA_WINDOW if senas_on and opens_senas(event, corrido) else 0.0)


def is_showdown(event: ev.Event | None) -> bool:
    """Whether it is the verdict on an accepted órdago."""
    return isinstance(event, ev.Counted) and event.settled.how is ev.How.ORDAGO


def _is_fourth_mus(events: Sequence[ev.Event], index: int) -> bool:
    last = events[: index + 1][-len(SEATS) :]
    return sum(isinstance(event, ev.Called) and event.kind is Kind.MUS for event in last) == len(SEATS)


def _payment(counted: ev.Counted, *, wins: bool) -> float:
    """By how much was at stake. Its line stays in the ledger until the player goes on."""
    if is_showdown(counted):
        return 2.2
    if wins or counted.amount >= _BIG_PAYMENT:
        return 1.6
    if counted.settled.how is ev.How.ACCEPTED:
        return 1.2
    # With no amount it only recalls a deje, which was shown when it was paid.
    return 0.9 if counted.amount else 0.0
