"""What a player can say, and the reasons why it may be refused."""

import re
import unicodedata
from enum import StrEnum

from msgspec import Struct

from games.engine.cards import Cards, parse_cards


class Kind(StrEnum):
    MUS = "mus"
    NO_HAY_MUS = "no_hay_mus"
    DESCARTE = "descarte"
    PASO = "paso"
    ENVIDO = "envido"
    ORDAGO = "ordago"
    QUIERO = "quiero"
    NO_QUIERO = "no_quiero"


class Refusal(StrEnum):
    """The name is the code that pages translate; the value is the plain reason."""

    UNREADABLE = "that is not a call"
    HAND_OVER = "the hand is over"
    OUT_OF_TURN = "it is not that seat's turn"
    NOT_A_HOLDER = "only players who hold pares, or juego, speak in that lance"
    WRONG_CALL = "that call does not answer the question on the table"
    ORDAGO_STANDS = "an órdago is answered only by quiero or no quiero"
    STAKE_AT_TARGET = "the stake has reached the target, so only an órdago can raise it"
    BET_SIZE = "a bet is a whole number from 2 to the target"
    DISCARD_SIZE = "a discard is one to four different cards"
    NOT_YOUR_CARD = "only cards in that seat's hand can be discarded"


class IllegalCallError(Exception):
    def __init__(self, refusal: Refusal, detail: str = "") -> None:
        super().__init__(f"{refusal.value}: {detail}" if detail else refusal.value)
        self.refusal = refusal


class Call(Struct, frozen=True):
    seat: int
    kind: Kind
    amount: int = 0
    cards: Cards = ()

    @property
    def words(self) -> str:
        """The call without its seat: "envido 2"."""
        if self.kind is Kind.ENVIDO:
            return f"{self.kind} {self.amount}"
        return " ".join((self.kind, *self.cards))

    def __str__(self) -> str:
        return f"{self.seat} {self.words}"


_SEATED = re.compile(r"\s*([0-3])\s+(.*)", re.DOTALL)
_WORDS = re.compile(
    r"(mus|no[ _]hay[ _]mus|paso|ordago|quiero|no[ _]quiero)|envido (-?\d{1,9})|descarte( .*)?"
)


def parse_call(text: str) -> Call:
    """Read a record's call, such as "0 envido 2"."""
    if match := _SEATED.fullmatch(text):
        return parse_words(int(match[1]), match[2])
    raise IllegalCallError(Refusal.UNREADABLE, f"{text[:40]!r} does not start with a seat from 0 to 3")


def parse_words(seat: int, text: str) -> Call:
    """Read a call without its seat. Case, spacing and the accent of "órdago" do not matter."""
    plain = unicodedata.normalize("NFC", " ".join(text.lower().split())).replace("ó", "o")
    match = _WORDS.fullmatch(plain)
    if not match:
        raise IllegalCallError(Refusal.UNREADABLE, repr(text[:40]))
    if match[1]:
        return Call(seat, Kind(match[1].replace(" ", "_")))
    if match[2]:
        return Call(seat, Kind.ENVIDO, int(match[2]))
    try:
        return Call(seat, Kind.DESCARTE, cards=parse_cards(match[3] or ""))
    except ValueError as error:
        raise IllegalCallError(Refusal.UNREADABLE, str(error)) from None
