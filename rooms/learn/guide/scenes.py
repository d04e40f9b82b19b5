"""A played hand as the guide shows it, in the words that the table itself uses."""

from msgspec import Struct

from games.engine import events as ev
from games.engine.calls import Kind
from games.engine.cards import Cards, sort_cards
from games.engine.hand import Hand
from games.engine.lances import Phase, strength
from games.engine.seats import SEATS, pair_of
from games.state.table import Chair
from games.table import narration, words
from games.table.cast import Cast
from rooms.learn.guide.plays import READER

#: Each seat has the face and name of the regular with its number.
CAST = Cast(READER, tuple(Chair(seat, None) for seat in SEATS))


class Speaker(Struct, frozen=True):
    face: int
    name: str
    ours: bool


class Remark(Struct, frozen=True):
    """A call, or with no `speaker`, what the table makes of the calls."""

    text: str
    speaker: Speaker | None = None


class Holding(Struct, frozen=True):
    speaker: Speaker
    cards: Cards
    pares: str
    points: str
    thrown: Cards = ()


class Payment(Struct, frozen=True):
    lance: str
    reason: str
    gain: str


class Showdown(Struct, frozen=True):
    holdings: list[Holding]
    payments: list[Payment]
    before: tuple[int, int]
    after: tuple[int, int]
    verdict: str


def speaker(seat: int) -> Speaker:
    return Speaker(seat, CAST.name(seat), pair_of(seat) == pair_of(READER))


def holding(seat: int, cards: Cards, reyes: int, thrown: Cards = ()) -> Holding:
    held = strength(cards, reyes)
    return Holding(
        speaker(seat), sort_cards(cards, reyes), words.pares_name(held), words.points_name(held), thrown
    )


def first_cards(hand: Hand) -> Holding:
    """The reader's cards as dealt, with those that were later thrown away."""
    dealt = hand.deal.hands[READER]
    thrown = tuple(card for card in dealt if card not in hand.cards[READER])
    return holding(READER, dealt, hand.deal.reyes, thrown)


def talk(hand: Hand, phase: Phase) -> list[Remark]:
    """All that is said and settled in the mus, or in one lance."""
    remarks = []
    for event in hand.events:
        match event:
            case ev.Called(seat, said_in, kind, amount, facing) if said_in is phase:
                if kind is not Kind.DESCARTE:
                    remarks.append(Remark(words.call_name(kind, amount, facing=facing), speaker(seat)))
            case ev.Drew() if phase is Phase.MUS:
                remarks.append(_narrated(event, hand))
            case ev.Declared(lance) | ev.Settled(lance) | ev.DejePaid(lance) if lance is phase:
                remarks.append(_narrated(event, hand))
            case ev.GameWon(by_ordago=True) if hand.settled[-1].lance is phase:
                remarks.append(_narrated(event, hand))
    return [remark for remark in remarks if remark.text]


def showdown(hand: Hand) -> Showdown:
    reyes, sides = hand.deal.reyes, CAST.sides
    payments = [
        Payment(
            str(words.PHASES[event.lance]),
            narration.reason(event, hand.cards, reyes),
            sides.gain(event.pair, event.amount) if event.amount else "",
        )
        for event in hand.events
        if isinstance(event, ev.Counted)
    ]
    holdings = [holding(seat, hand.cards[seat], reyes) for seat in SEATS]
    verdict = "" if hand.winner is None else sides.game_won(hand.winner)
    return Showdown(holdings, payments, hand.deal.score, hand.score, verdict)


def _narrated(event: ev.Event, hand: Hand) -> Remark:
    return Remark(narration.sentence(event, hand.cards, hand.deal.reyes, CAST))
