"""The betting within one lance."""

from msgspec import Struct
from msgspec.structs import replace

from games.engine.calls import Call, Kind
from games.engine.events import How, Settled
from games.engine.lances import Phase
from games.engine.seats import pair_of, rivals_of
from games.engine.variant import STANDARD, Variant

MINIMUM_BET = 2

_OPENING = (Kind.PASO, Kind.ENVIDO, Kind.ORDAGO)
_ANSWERS = (Kind.QUIERO, Kind.NO_QUIERO)


class Envite(Struct, frozen=True):
    """`speakers` runs from the mano. `asked` is who may speak now, the next after the bettor first."""

    lance: Phase
    speakers: tuple[int, ...]
    asked: tuple[int, ...]
    bettor: int | None = None
    stake: int = 0
    deje: int = 0
    ordago: bool = False
    #: The part of `deje` that house rules add.
    extra: int = 0

    def legal(self, target: int) -> tuple[Kind, ...]:
        if self.bettor is None:
            return _OPENING
        if self.ordago:
            return _ANSWERS
        if self.stake >= target:
            return (*_ANSWERS, Kind.ORDAGO)
        return (*_ANSWERS, Kind.ENVIDO, Kind.ORDAGO)

    def after(self, call: Call, variant: Variant = STANDARD) -> "Envite | Settled":
        """The betting after a legal call, or how the lance closed."""
        if call.kind is Kind.PASO:
            following = self.speakers.index(call.seat) + 1
            if following == len(self.speakers):
                return Settled(self.lance, How.EN_PASO)
            return replace(self, asked=(self.speakers[following],))
        if call.kind is Kind.QUIERO:
            return Settled(self.lance, How.ORDAGO if self.ordago else How.ACCEPTED, self.stake)
        if call.kind is Kind.NO_QUIERO:
            if len(self.asked) == 1:
                return Settled(self.lance, How.REFUSED, self.deje, 1 - pair_of(call.seat), self.extra)
            return replace(self, asked=tuple(seat for seat in self.asked if seat != call.seat))
        ordago, deje = call.kind is Kind.ORDAGO, variant.deje(self.lance, self.stake)
        return replace(
            self,
            asked=tuple(seat for seat in rivals_of(call.seat) if seat in self.speakers),
            bettor=call.seat,
            stake=self.stake if ordago else self.stake + call.amount,
            deje=deje,
            ordago=ordago,
            extra=deje - STANDARD.deje(self.lance, self.stake),
        )
