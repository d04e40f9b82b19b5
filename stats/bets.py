"""What became of each bet in a finished hand."""

from collections.abc import Iterator

from msgspec import Struct

from games.engine.calls import Kind
from games.engine.events import Called
from games.engine.hand import Hand
from games.engine.lances import Phase, best_seat
from games.engine.seats import pair_of, speaking_order

_BETS = (Kind.ENVIDO, Kind.ORDAGO)


class Bet(Struct, frozen=True):
    """An envido, a raise or an órdago."""

    lance: Phase
    seat: int
    ordago: bool
    #: The bettor's pair had the better cards.
    ahead: bool
    #: The seat that said quiero, or raised, which accepts the stake so far.
    accepted_by: int | None
    refused_by: tuple[int, ...]
    #: Its place among the hand's calls. The refusals come next, and then the acceptance.
    call: int

    @property
    def refused(self) -> bool:
        return self.accepted_by is None

    def call_of(self, seat: int) -> int | None:
        """The place of the call with which the seat made, refused or accepted it."""
        speakers = (self.seat, *self.refused_by, self.accepted_by)
        return self.call + speakers.index(seat) if seat in speakers else None


def bets_in(hand: Hand) -> Iterator[Bet]:
    calls = [event for event in hand.events if isinstance(event, Called)]
    strengths, order = hand.strengths(), speaking_order(hand.mano)
    for index, call in enumerate(calls):
        if call.kind not in _BETS:
            continue
        accepted_by, refused_by = None, []
        for answer in calls[index + 1 :]:
            if answer.phase is not call.phase:
                break
            if answer.kind is not Kind.NO_QUIERO:
                accepted_by = answer.seat
                break
            refused_by.append(answer.seat)
        ahead = pair_of(best_seat(call.phase, strengths, order)) == pair_of(call.seat)
        ordago = call.kind is Kind.ORDAGO
        yield Bet(call.phase, call.seat, ordago, ahead, accepted_by, tuple(refused_by), index)
