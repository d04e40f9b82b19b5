"""A pair of two levels, one of which stands in for a person."""

from collections.abc import Sequence

from games.bots.manners import Partner
from games.bots.strategy import Decision, Strategy
from games.engine.calls import Call
from games.lab.arena.player import Player

_HUMAN_SEATS = frozenset({2, 3})


class MixedPair(Player):
    """`computer` is told that its partner is human, so it minds its manners and reads no silence."""

    def __init__(self, name: str, computer: Strategy, stand_in: Strategy) -> None:
        super().__init__(name)
        self._computer, self._stand_in = computer, stand_in

    def calls(self, questions: Sequence[Decision]) -> list[Call]:
        theirs = [question for question in questions if question.seat in _HUMAN_SEATS]
        its = [question for question in questions if question.seat not in _HUMAN_SEATS]
        human = iter(self._stand_in.calls(theirs))
        computer = iter(self._computer.calls(its, Partner.HUMAN, _HUMAN_SEATS))
        return [next(human if question.seat in _HUMAN_SEATS else computer) for question in questions]
