"""A match at a glance: who played, how it ended, and its hands."""

from collections.abc import Callable, Mapping

from django.utils.translation import gettext as _
from msgspec import Struct, convert

from games.engine import events as ev
from games.engine.cards import Cards, sort_cards
from games.engine.seats import Score, pair_of
from games.state.forfeits import forfeit_in
from games.state.table import Departure
from games.study.played import PlayedHand
from games.table.cast import Sides
from rooms.learn.services.archive import Archive


class HandLine(Struct, frozen=True):
    number: int
    address: str
    #: After the hand, with the near pair first.
    score: Score
    ending: str
    #: Those that the reader played the hand with.
    cards: Cards


class Summary(Struct, frozen=True):
    headline: str
    pairs: str
    hinted: bool
    hands: list[HandLine]


def summarise(found: Archive, seats: Mapping[int, int], address_of: Callable[[int], str]) -> Summary:
    """`seats` has the reader's seat by hand number, and is empty for someone who did not play."""
    hinted = any(played.hints for played in found.hands.values())
    if not found.hands:
        return Summary(_headline(found, Sides(None)), "", hinted, [])
    last = max(seats or found.hands)
    named = Sides(None, found.chairs(found.hands[last]))
    sides = Sides(pair_of(seats[last])) if seats else named
    pairs = {"first": named.name(sides.near), "second": named.name(1 - sides.near)}
    hands = [
        _line(played, sides, address_of(number), seats.get(number)) for number, played in found.hands.items()
    ]
    # Translators: each is a pair of players, such as "Ane and Jon".
    return Summary(_headline(found, sides), _("%(first)s against %(second)s") % pairs, hinted, hands)


def _headline(found: Archive, sides: Sides) -> str:
    forfeit = forfeit_in(found.setup.purpose, convert(found.match.departures, list[Departure]), {})
    winner = forfeit.winner if forfeit else found.match.winner
    if winner is None:
        return _("The match was abandoned") if found.ended else _("The match so far")
    if sides.us is None:
        return _("%(pair)s win") % {"pair": sides.name(winner)}
    return _("You won this match") if winner == sides.us else _("They won this match")


def _line(played: PlayedHand, sides: Sides, address: str, seat: int | None) -> HandLine:
    last, score = played.hand.events[-1], played.hand.score
    ending = sides.game_won(last.pair, last.by_ordago) if isinstance(last, ev.GameWon) else ""
    cards = () if seat is None else sort_cards(played.hand.cards[seat], played.rules.reyes)
    return HandLine(played.number, address, (score[sides.near], score[1 - sides.near]), ending, cards)
