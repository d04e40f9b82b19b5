"""How long each event stays on show, in seconds at the normal speed.

Pages play events by these figures, and the server adds the same ones up to know when a question opens.
"""

from collections.abc import Sequence

from games.engine import events as ev
from games.engine.calls import Kind
from games.engine.lances import Phase

#: The quiet after new cards in which computers signal. It never depends on what they hold.
SENA_WINDOW = 2.0

_HOLD: dict[type, float] = {
    ev.Dealt: 0.3,
    ev.Reshuffled: 1.3,
    ev.Drew: 0.6,
    ev.ManoMoved: 0.8,
    ev.Declared: 1.4,
    ev.Opened: 0.2,
    ev.DejePaid: 1.4,
    ev.Shown: 1.3,
    ev.Counted: 2.0,
    ev.GameWon: 0.6,
}
_SETTLED_HOLD = {ev.How.REFUSED: 0.0, ev.How.UNCONTESTED: 1.2, ev.How.NOBODY: 0.8, ev.How.ORDAGO: 1.2}


def opens_senas(event: ev.Event, corrido: bool) -> bool:
    """Whether players have something new to signal after this event."""
    return event == ev.Opened(Phase.GRANDE) if corrido else isinstance(event, ev.Dealt | ev.Drew)


def hold(events: Sequence[ev.Event], index: int, *, senas_on: bool, corrido: bool) -> float:
    event = events[index]
    if isinstance(event, ev.Called):
        # A call's bubble stays up by itself, unless what follows is about to clear it.
        brings_more = index + 1 < len(events) and not isinstance(events[index + 1], ev.Called)
        return 0.7 if brings_more and event.kind is not Kind.DESCARTE else 0.0
    if isinstance(event, ev.Counted) and not event.amount and event.settled.how is ev.How.REFUSED:
        return 0.6
    if isinstance(event, ev.Settled):
        return _SETTLED_HOLD.get(event.how, 0.4)
    return _HOLD[type(event)] + (SENA_WINDOW if senas_on and opens_senas(event, corrido) else 0.0)
