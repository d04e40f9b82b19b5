"""The deck's order, and hands set side by side for the engine to judge."""

from itertools import groupby

from django.utils.translation import gettext_lazy as _
from msgspec import Struct

from games.engine.cards import NUMBERS, RANK, SUITS, Card, Cards, parse_cards, sort_cards
from games.engine.lances import JUEGO_WORST_TO_BEST, Phase, best_seat, strength
from games.table import words
from rooms.learn.guide import odds
from rooms.learn.guide.plays import RULES

#: For each lance: the mano's cards, a rival's, and what the example teaches.
DUELS = {
    Phase.GRANDE: (
        ("12o 12c 4e 1b", "12e 11o 11c 11b", _("The first cards tie, so the second ones decide.")),
        ("12b 11e 7o 5c", "3o 11c 7e 6b", _("A 3 is a Rey, so this goes down to the last card.")),
    ),
    Phase.CHICA: (
        (
            "1o 4c 5e 6b",
            "1c 2e 12o 12b",
            _("A 2 is an As, so the second card decides. The reyes do no harm."),
        ),
        ("1e 1b 4o 7c", "2o 2c 4b 7e", _("Equal all the way, so the seats decide.")),
    ),
    Phase.PARES: (
        ("12o 12c 12e 7b", "4o 4c 1e 1b", _("Even low duples beat the finest medias.")),
        ("11o 11c 5e 4b", "11e 11b 12o 7c", _("The spare Rey is no help: this is a tie.")),
    ),
    Phase.JUEGO: (
        ("12o 12c 11e 10b", "12e 10o 7c 4b", _("The biggest total is only third best.")),
        ("11c 10e 6o 6b", "12b 11o 7e 6c", _("One point more drops you from second best to last.")),
    ),
    Phase.PUNTO: (("12o 11c 7e 1b", "10o 7c 7b 6e", _("Here the higher total simply wins.")),),
}
_KINDS_OF_PARES = ("12o 12c 7e 7b", "10o 10c 10e 5b", "11o 11e 6c 4b")


class Rung(Struct, frozen=True):
    """Cards that rank alike, and their points."""

    cards: Cards
    points: int


class Contender(Struct, frozen=True):
    cards: Cards
    name: str
    wins: bool = False
    worth: int = 0


class Duel(Struct, frozen=True):
    contenders: list[Contender]
    tied: bool
    lesson: str


def ladder(reyes: int) -> list[Rung]:
    """One card of each number, from high to low."""
    cards = [Card(f"{number}{SUITS[index % len(SUITS)]}") for index, number in enumerate(NUMBERS[::-1])]
    rungs = [tuple(alike) for _rank, alike in groupby(sort_cards(cards, reyes), RANK[reyes].get)]
    return [Rung(alike, strength(alike[:1], reyes).points) for alike in rungs]


def duels(lance: Phase) -> list[Duel]:
    return [_duel(lance, (mano, rival), str(lesson)) for mano, rival, lesson in DUELS[lance]]


def kinds_of_pares() -> list[Contender]:
    return [_contender(Phase.PARES, parse_cards(text)) for text in _KINDS_OF_PARES]


def juegos() -> list[tuple[int, int]]:
    """Each total with its worth in piedras, the best first."""
    worth = {held.points: held.worth(Phase.JUEGO) for held in odds.possible_hands(RULES.reyes)}
    return [(points, worth[points]) for points in reversed(JUEGO_WORST_TO_BEST)]


def _duel(lance: Phase, texts: tuple[str, str], lesson: str) -> Duel:
    hands = [parse_cards(text) for text in texts]
    held = [strength(cards, RULES.reyes) for cards in hands]
    winner = best_seat(lance, held, (0, 1))
    contenders = [_contender(lance, cards, wins=index == winner) for index, cards in enumerate(hands)]
    return Duel(contenders, held[0].key(lance) == held[1].key(lance), lesson)


def _contender(lance: Phase, cards: Cards, *, wins: bool = False) -> Contender:
    held, cards = strength(cards, RULES.reyes), sort_cards(cards, RULES.reyes)
    return Contender(
        cards[::-1] if lance is Phase.CHICA else cards,
        words.name_in_lance(held, lance),
        wins,
        held.worth(lance),
    )
