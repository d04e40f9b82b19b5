"""The figure by which each character's style shows, counted over a contest."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from games.bots.characters import Character
from games.bots.replies import grade_of
from games.bots.strategy import Decision
from games.engine.calls import Call, Kind
from games.engine.lances import Phase
from games.engine.talk import POOR
from games.engine.view import SeatView
from games.lab.arena.player import Player

_BETS = (Kind.ENVIDO, Kind.ORDAGO)


class Trait(Struct, frozen=True):
    name: str
    #: Whether a call was an occasion to show it, and whether it did.
    occasion: Callable[[SeatView, Call], bool]
    shown: Callable[[Call], bool]


def _opening(view: SeatView, call: Call) -> bool:
    return Kind.PASO in view.legal


def _answering(view: SeatView, call: Call) -> bool:
    return Kind.QUIERO in view.legal


def _opening_on_nothing(view: SeatView, call: Call) -> bool:
    return _opening(view, call) and grade_of(view.cards, view.phase, view.variant) == POOR


def _bets(call: Call) -> bool:
    return call.kind in _BETS


TRAITS = {
    Character.MIREN: Trait("Opens the betting", _opening, _bets),
    Character.PATXI: Trait("Opens on poor cards", _opening_on_nothing, _bets),
    Character.AMAIA: Trait(
        "Opens Chica", lambda view, call: view.phase is Phase.CHICA and _opening(view, call), _bets
    ),
    Character.KOLDO: Trait(
        "Cuts", lambda view, _: view.phase is Phase.MUS, lambda call: call.kind is Kind.NO_HAY_MUS
    ),
    Character.CARMEN: Trait(
        "Bets 5 or more", lambda _, call: call.kind is Kind.ENVIDO, lambda call: call.amount >= 5
    ),
    Character.JULEN: Trait("Says quiero", _answering, lambda call: call.kind is Kind.QUIERO),
}


class Observed(Player):
    """Counts a player's trait as it plays. The counts stay in this process, so run it with one job."""

    def __init__(self, player: Player, trait: Trait) -> None:
        super().__init__(player.name)
        self._player, self._trait = player, trait
        self.occasions = self.shown = 0

    def calls(self, questions: Sequence[Decision]) -> list[Call]:
        calls = self._player.calls(questions)
        for question, call in zip(questions, calls, strict=True):
            if self._trait.occasion(question.view, call):
                self.occasions += 1
                self.shown += self._trait.shown(call)
        return calls
