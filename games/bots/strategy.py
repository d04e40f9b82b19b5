"""What every computer player has in common: from views to calls, many at a time."""

from collections.abc import Callable, Sequence
from random import Random

import numpy as np
from msgspec import Struct

from games.bots.arrays import Flags, Floats, Ints
from games.bots.discards import best_discard
from games.bots.from_views import read
from games.bots.hearsay import situation_heard
from games.bots.manners import Partner, heeded_move, polite_moves
from games.bots.moves import to_call
from games.bots.prudence import prudent_moves
from games.bots.situation import Situation
from games.bots.styles import DICE
from games.engine.calls import Call, Kind
from games.engine.lances import Phase
from games.engine.view import SeatView


class Decision(Struct, frozen=True):
    view: SeatView
    rng: Random
    #: The partner has said "Tú dirás" to the bet on the table.
    deferred: bool = False

    @property
    def seat(self) -> int:
        if self.view.seat is None or not self.view.legal:
            raise ValueError("it is not this viewer's turn")
        return self.view.seat


class Strategy(Struct, frozen=True):
    #: One of the allowed moves for each row, given `DICE` uniform draws for each.
    decide: Callable[[Situation, Flags, Floats], Ints]
    allow: Callable[[Situation], Flags] = prudent_moves

    def moves(self, seen: Situation, rng: np.random.Generator) -> Ints:
        return self.decide(seen, self.allow(seen), rng.random((len(seen.hand), DICE)))

    def calls(
        self,
        questions: Sequence[Decision],
        partner: Partner = Partner.COMPUTER,
        humans: frozenset[int] = frozenset(),
    ) -> list[Call]:
        """Each call depends on its own question alone. Asking many at once is only faster."""
        spoken = [question for question in questions if question.view.phase is not Phase.DESCARTE]
        moves: list[int] = []
        if spoken:
            views = [question.view for question in spoken]
            seen = situation_heard(read(views, humans), views, humans)
            dice = np.array([[question.rng.random() for _ in range(DICE)] for question in spoken])
            allowed = self.allow(seen)
            moves = self.decide(seen, polite_moves(allowed, seen, partner), dice).tolist()
            if partner is not Partner.COMPUTER:
                moves = list(map(heeded_move, moves, views, allowed, seen.now.pair))
            moves.reverse()
        return [
            Call(question.seat, Kind.DESCARTE, cards=best_discard(question.view.cards, question.view.variant))
            if question.view.phase is Phase.DESCARTE
            else to_call(moves.pop(), question.seat, question.view.target)
            for question in questions
        ]
