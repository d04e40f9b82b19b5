"""A position as a page sets it, from the seat's view alone, and an answer to it as the page marks it."""

from functools import lru_cache
from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext as _
from msgspec import Struct

from games.bots.playouts import Choice
from games.engine.calls import IllegalCallError, Kind
from games.engine.lances import Phase
from games.engine.seats import pair_of, speaking_order
from games.state.table import Chair
from games.study.positions import DEFER, Position, coach_choice
from games.study.review import Decision, judge
from games.table import words
from games.table.actions import Calls, Prompt
from games.table.cast import name_of
from games.table.house_rules import HOUSE_RULES
from games.table.refusals import REFUSALS
from games.table.remarks import Remark, call_words
from rooms.common import workers
from rooms.common.refusals import RefusedError
from rooms.learn.screens.call_sheet import call_sheet
from rooms.learn.screens.quizzes import Places


class Neighbour(Struct, frozen=True):
    place: str
    name: str
    is_viewer: bool
    senas: list[str]


class Marked(Struct, frozen=True):
    given: Choice
    #: The judgement that explains the answer.
    decision: Decision
    is_the_coachs: bool
    right: bool

    @property
    def words(self) -> str:
        return DEFER if self.given.defers else self.given.call.words

    @property
    def remark(self) -> Remark:
        return Remark(0, "", self.decision)

    @property
    def coachs_call(self) -> str:
        gap = self.decision.hard
        return _("Tú dirás") if gap.defers else call_words(gap.call, self.decision.envite)


def read_answer(position: Position, data: QueryDict) -> Choice:
    """A discard comes as the call and one field for each card."""
    text = " ".join([data.get("call", ""), *data.getlist("card")])
    try:
        return position.choice(text)
    except IllegalCallError as error:
        raise RefusedError(REFUSALS[error.refusal]) from None


def mark(position: Position, given: Choice, reviewed: Decision | None = None) -> Marked:
    """Any call that a review would not fault is right. `reviewed` settles the two that it weighed."""
    if reviewed and position.same(given, coach_choice(reviewed)):
        return Marked(given, reviewed, is_the_coachs=True, right=True)
    if reviewed and position.same(given, Choice(reviewed.made)):
        decision = reviewed
    else:
        decision = _judged(position, given)
    return Marked(given, decision, position.same(given, coach_choice(decision)), right=not decision.cost)


def context_for(position: Position, chairs: tuple[Chair, ...] = ()) -> dict[str, Any]:
    view, us, places = position.view, pair_of(position.seat), Places(position.seat)
    buttons = [(one.call, one.label) for one in Calls(view.legal, view.target, position.may_defer).buttons]
    if Kind.ORDAGO in view.legal:
        buttons.append((Kind.ORDAGO, words.call_name(Kind.ORDAGO)))
    if position.may_defer:
        buttons.append((DEFER, _("Tú dirás")))
    neighbours = [
        Neighbour(
            places.name(seat),
            name_of(chairs[seat]) if chairs and seat != position.seat else "",
            seat == position.seat,
            [str(words.SENAS[sena]) for sena in view.senas[seat]],
        )
        for seat in speaking_order(view.mano)
    ]
    return {
        "score": {"us": view.score[us], "them": view.score[1 - us], "target": view.target},
        "neighbours": neighbours,
        "sections": call_sheet(view, places),
        "cards": view.cards,
        "hand_name": words.hand_name(view.variant.strength(view.cards)),
        "thrown": [card for cards in view.discarded for card in cards],
        "question": Prompt(view.phase, view.envite).text,
        "discarding": view.phase is Phase.DESCARTE,
        "buttons": buttons,
        "reyes": view.reyes,
        "house_rules": [HOUSE_RULES[rule].name for rule in sorted(view.house_rules)],
    }


@lru_cache(maxsize=64)
def _judged(position: Position, given: Choice) -> Decision:
    """Kept, since an answer to a mistake is marked and then shown."""
    return workers.long_work.run(judge, position.view, given.call, position.lineup, defers=given.defers)
