"""Where a match's cards come from. Each dealer gives a hand's deal, and the draws that follow a discard."""

from collections.abc import Sequence
from datetime import date
from hashlib import blake2b
from itertools import count
from random import Random

from msgspec import Struct

from games.engine import match
from games.engine.calls import Call
from games.engine.cards import DECK, HAND_SIZE, Card, Cards
from games.engine.chance import Draw
from games.engine.hand import Hand, start
from games.engine.match import Rules
from games.engine.seats import SEATS, speaking_order

_DEALT = HAND_SIZE * len(SEATS)


class Shuffled(Struct, frozen=True, tag="shuffled"):
    """By chance."""

    def deal(self, rules: Rules, number: int, previous: Hand | None, rng: Random) -> Hand:
        return match.next_hand(previous, rng, rules) if previous else match.first_hand(rules, rng)

    def draws(self, number: int, hand: Hand, call: Call, rng: Random) -> Draw:
        return rng.choice


class Prepared(Struct, frozen=True):
    hands: tuple[Cards, ...]
    draws: Cards = ()


class Scripted(Struct, frozen=True, tag="scripted"):
    """From prepared hands. Chance takes over wherever they run out."""

    mano: int
    prepared: tuple[Prepared, ...]

    def deal(self, rules: Rules, number: int, previous: Hand | None, rng: Random) -> Hand:
        if number > len(self.prepared):
            return SHUFFLED.deal(rules, number, previous, rng)
        return _dealt(rules, previous, self.mano, self.prepared[number - 1].hands)

    def draws(self, number: int, hand: Hand, call: Call, rng: Random) -> Draw:
        due = iter(self.prepared[number - 1].draws[len(hand.draws) :] if number <= len(self.prepared) else ())
        return lambda stock: next((card for card in due if card in stock), None) or rng.choice(stock)


class Seeded(Struct, frozen=True, tag="seeded", omit_defaults=True):
    """From a secret, so that every table which has it gets the same cards.

    Each seat draws from its own quarter of the stock, so a discard leaves the others' draws as they were.
    The order comes from a hash, since `random` does not promise the same shuffle in another Python.
    """

    seed: str
    #: The date whose daily game it deals.
    day: date | None = None
    #: Of the computers who play these cards. The first stored none.
    hard_edition: int = 1

    def __repr__(self) -> str:
        return "Seeded(…)"

    @property
    def dice_seed(self) -> str:
        """For all chance at the table but the cards, of which it tells nothing."""
        return blake2b(f"{self.seed} dice".encode(), digest_size=16).hexdigest()

    def deal(self, rules: Rules, number: int, previous: Hand | None, rng: Random) -> Hand:
        deck = self._shuffled(DECK, number)
        hands = tuple(tuple(deck[first : first + HAND_SIZE]) for first in range(0, _DEALT, HAND_SIZE))
        return _dealt(rules, previous, self._shuffled(DECK, "mano").index(DECK[0]) % len(SEATS), hands)

    def draws(self, number: int, hand: Hand, call: Call, rng: Random) -> Draw:
        chosen = [call.cards if seat == call.seat else hand.chosen[seat] for seat in SEATS]
        served = (seat for seat in speaking_order(hand.mano) for _ in chosen[seat])
        drawn = count(len(hand.draws))

        def draw(stock: Sequence[Card]) -> Card:
            seat, so_far, first_stock = next(served), next(drawn), self._shuffled(DECK, number)[_DEALT:]
            if so_far >= len(first_stock):
                return self._shuffled(stock, number, so_far)[0]
            # A seat that has used up its own takes those that the others would reach last.
            return next(card for card in first_stock[seat :: len(SEATS)] + first_stock[::-1] if card in stock)

        return draw

    def _shuffled(self, cards: Sequence[Card], *occasion: object) -> list[Card]:
        return sorted(cards, key=lambda card: blake2b(f"{self.seed} {occasion} {card}".encode()).digest())


Dealer = Shuffled | Scripted | Seeded
SHUFFLED = Shuffled()


def _dealt(rules: Rules, previous: Hand | None, first_mano: int, hands: tuple[Cards, ...]) -> Hand:
    return start(
        match.next_deal(previous, hands, rules) if previous else match.first_deal(rules, first_mano, hands)
    )
