"""Why the coach advises a call: the fact that mattered most, and what follows from it.

A reason is chosen from the percentage that is shown beside it, so the two cannot disagree.
"""

from games.bots.playouts import Choice
from games.engine.lances import Phase
from games.engine.view import SeatView
from games.study.reasons import in_lance, in_mus
from games.study.reasons.kinds import Fact, Plan, Reason

__all__ = ["Fact", "Plan", "Reason", "reason_for"]


def reason_for(
    view: SeatView,
    choice: Choice,
    lances: dict[Phase, float],
    *,
    partners_share: float = 0,
    last_chance: bool = False,
) -> Reason:
    """The other arguments are those of the `Advice` to make that choice."""
    if view.phase is Phase.MUS:
        return in_mus.for_mus(view, choice.call)
    if view.phase is Phase.DESCARTE:
        return in_mus.for_discard(view, choice.call)
    return in_lance.for_call(view, choice, round(100 * lances[view.phase]), partners_share, last_chance)
