"""The Spanish deck. A card is its number and its suit's initial, as in a hand record: "12o"."""

from collections.abc import Iterable
from typing import NewType

Card = NewType("Card", str)
Cards = tuple[Card, ...]

AS, SOTA, CABALLO, REY = 1, 10, 11, 12
NUMBERS = (AS, 2, 3, 4, 5, 6, 7, SOTA, CABALLO, REY)
SUITS = "oceb"
DECK: Cards = tuple(Card(f"{number}{suit}") for suit in SUITS for number in NUMBERS)
HAND_SIZE = 4

NUMBER = {card: int(card[:-1]) for card in DECK}

#: What each card plays as, by the number of reyes: at 8, a 3 is a Rey and a 2 is an As.
RANK = {
    4: NUMBER,
    8: {card: {3: REY, 2: AS}.get(number, number) for card, number in NUMBER.items()},
}


def parse_cards(text: str) -> Cards:
    """Read cards separated by spaces or commas, in either case."""
    cards = tuple(Card(word) for word in text.lower().replace(",", " ").split())
    for card in cards:
        if card not in NUMBER:
            raise ValueError(f"{card[:20]!r} is not a card: write 1 to 7 or 10 to 12, then o, c, e or b")
    return cards


def sort_cards(cards: Iterable[Card], reyes: int) -> Cards:
    """Highest first, as players hold them."""
    rank = RANK[reyes]
    return tuple(sorted(cards, key=lambda card: (-rank[card], -NUMBER[card], SUITS.index(card[-1]))))
