"""One game of the arena, refereed by the engine."""

from collections.abc import Generator
from random import Random

from msgspec import Struct

from games.bots.simulator import CATCH_RATE
from games.bots.strategy import Decision
from games.engine.calls import Call, Kind
from games.engine.events import GameWon
from games.engine.hand import Hand
from games.engine.match import Rules, first_hand, next_hand
from games.engine.play import apply
from games.engine.seats import SEATS, pair_of, partner_of
from games.engine.senas import allowed_senas
from games.engine.tally import NO_TALLIES, BettingHabits, tallies_after
from games.engine.view import NO_SENAS, SeenSenas, view_of
from games.lab.arena.player import ArenaError
from games.lab.arena.talkers import Conversation, Habit
from games.study.convention import EARLY_DISTANCE

MUS_ROUND_LIMIT = 100


class Deferral(Call, frozen=True):
    """A player's "Tú dirás": no call is made, and its partner is asked first."""


class Game(Struct):
    """Games 2n and 2n + 1 get the same deals. Player A is pair 0 in the first, and pair 1 in the second."""

    rules: Rules
    seed: int
    number: int
    hands: int = 0
    early_hands: int = 0
    early_ordagos: int = 0
    a_won: bool = False
    by_ordago: bool = False
    #: A's and B's.
    habits: tuple[Habit, Habit] = (Habit.SILENT, Habit.SILENT)

    def is_a(self, seat: int) -> bool:
        return pair_of(seat) == self.number % 2

    def play(self) -> Generator[Decision, Call, None]:
        """Yields each question and is sent its answer. An illegal one raises `IllegalCallError`."""
        deals, choices = Random(f"{self.seed} deals {self.number // 2}"), Random(f"{self.seed} {self.number}")
        hand = first_hand(self.rules, deals)
        tallies: tuple[BettingHabits, ...] = NO_TALLIES
        by_pair = self.habits if self.is_a(0) else self.habits[::-1]
        talk = Conversation(by_pair, Random(f"{self.seed} talk {self.number}"))
        while True:
            self.hands += 1
            luck = Random(deals.getrandbits(64))
            hand = yield from self._play_hand(hand, tallies, luck, choices, talk)
            talk.end_hand(hand)
            if self.rules.target - max(hand.deal.score) > EARLY_DISTANCE:
                self.early_hands += 1
                self.early_ordagos += any(call.kind is Kind.ORDAGO for call in hand.calls)
            if isinstance(end := hand.events[-1], GameWon):
                self.a_won, self.by_ordago = self.is_a(end.pair), end.by_ordago
                return
            hand, tallies = next_hand(hand, deals, self.rules), tallies_after(tallies, hand.events)

    def _play_hand(
        self,
        hand: Hand,
        tallies: tuple[BettingHabits, ...],
        luck: Random,
        choices: Random,
        talk: Conversation,
    ) -> Generator[Decision, Call, Hand]:
        senas_on, signed_round = self.rules.senas, None
        seen = [NO_SENAS] * 4
        call: Call | None = None
        while not hand.over:
            if hand.mus_rounds + 1 >= MUS_ROUND_LIMIT:
                raise ArenaError(f"a hand reached its {MUS_ROUND_LIMIT}th mus round: nobody ever cuts.")
            if senas_on and signed_round != hand.mus_rounds:
                seen, signed_round = exchange_senas(hand, luck), hand.mus_rounds
            deferred = isinstance(call, Deferral)
            seat = partner_of(hand.to_act[0]) if deferred else hand.to_act[0]
            talk.consult(hand, seat)
            view = talk.heard_in(
                view_of(hand, seat, senas_on=senas_on, senas=seen[seat], tallies=tallies), seat
            )
            call = yield Decision(view, choices, deferred)
            if not isinstance(call, Deferral):
                hand = apply(hand, call, luck.choice)
        return hand


def exchange_senas(hand: Hand, luck: Random) -> list[SeenSenas]:
    """What each seat has seen once everyone has sent every true seña."""
    sent = [allowed_senas(hand, seat) for seat in SEATS]
    return [
        tuple(
            tuple(
                [sena for sena in senas if pair_of(sender) == pair_of(viewer) or luck.random() < CATCH_RATE]
            )
            for sender, senas in enumerate(sent)
        )
        for viewer in SEATS
    ]
