"""Chance is an input to the engine: a generator in play, and a record's draws in a replay."""

from collections.abc import Callable, Iterable, Sequence
from random import Random

from games.engine.cards import DECK, Card, Cards

#: Picks the next card served from the stock. The stock keeps no order, so there is none to leak.
Draw = Callable[[Sequence[Card]], Card]


class DrawError(ValueError):
    """A record's draws do not fit the hand."""


def random_hands(rng: Random) -> tuple[Cards, ...]:
    cards = tuple(rng.sample(DECK, 16))
    return cards[:4], cards[4:8], cards[8:12], cards[12:]


def scripted(draws: Iterable[Card]) -> Draw:
    remaining = iter(draws)

    def draw(stock: Sequence[Card]) -> Card:
        card = next(remaining, None)
        if card is None:
            raise DrawError('a replacement card is due, but "draws" has no more')
        if card not in stock:
            raise DrawError(f"the draw {card} is not in the stock")
        return card

    return draw
