"""What the whole table sees happen, in order. Events are public: only `Shown` holds cards."""

from enum import StrEnum

from msgspec import Struct

from games.engine.calls import Kind
from games.engine.cards import Cards
from games.engine.lances import Phase
from games.engine.seats import Score


class Dealt(Struct, frozen=True):
    mano: int
    score: Score


class Called(Struct, frozen=True):
    """`facing` tells an answer or a raise from an opening. A discard's size waits for `Drew`."""

    seat: int
    phase: Phase
    kind: Kind
    amount: int = 0
    facing: bool = False


class Reshuffled(Struct, frozen=True):
    pass


class Drew(Struct, frozen=True):
    """All four have discarded and been served. `counts` is by seat."""

    counts: tuple[int, ...]


class ManoMoved(Struct, frozen=True):
    """Only in mus corrido."""

    mano: int


class Declared(Struct, frozen=True):
    lance: Phase
    holds: tuple[bool, ...]


class Opened(Struct, frozen=True):
    """Betting starts on a lance."""

    lance: Phase


class How(StrEnum):
    EN_PASO = "en_paso"
    ACCEPTED = "accepted"
    REFUSED = "refused"
    ORDAGO = "ordago"
    UNCONTESTED = "uncontested"
    NOBODY = "nobody"


class Settled(Struct, frozen=True):
    """A lance has closed. `stake` is the accepted stake, or the deje.

    `pair` is set when the cards no longer decide: the bet was refused, or one pair alone holds.
    """

    lance: Phase
    how: How
    stake: int = 0
    pair: int | None = None
    #: The part of a deje that house rules add.
    extra: int = 0


class DejePaid(Struct, frozen=True):
    lance: Phase
    pair: int
    amount: int
    score: Score
    #: The part of `amount` that house rules add.
    extra: int


class Shown(Struct, frozen=True):
    cards: tuple[Cards, ...]


class Counted(Struct, frozen=True):
    """One lance of the count, or the showdown of an accepted órdago.

    `seat` holds the winning pair's best hand. `amount` is what the lance is worth, although
    `score` stops at the target.
    """

    settled: Settled
    pair: int
    seat: int
    amount: int
    score: Score

    @property
    def lance(self) -> Phase:
        return self.settled.lance


class GameWon(Struct, frozen=True):
    pair: int
    by_ordago: bool = False


Event = (
    Dealt
    | Called
    | Reshuffled
    | Drew
    | ManoMoved
    | Declared
    | Opened
    | Settled
    | DejePaid
    | Shown
    | Counted
    | GameWon
)


def won_by_ordago(events: tuple[Event, ...]) -> bool:
    return isinstance(events[-1], GameWon) and events[-1].by_ordago
