"""The one format for storage, export, replay and test cases. See docs/reference/hand-record.md."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from games.engine.calls import IllegalCallError, parse_call
from games.engine.cards import HAND_SIZE, Cards, parse_cards
from games.engine.chance import Draw, DrawError, scripted
from games.engine.hand import Deal, Hand, start
from games.engine.play import apply
from games.engine.variant import HouseRule, HouseRules

FORMAT_VERSION = 1
#: A program that knows only the first would ignore `house_rules`, and referee by the wrong ones.
FORMAT_WITH_HOUSE_RULES = 2
MAXIMUM_TARGET = 1000
_CALLS_IN_HAND = 64


class RecordError(ValueError):
    """The input is not a hand record."""


class UnknownRulesError(RecordError):
    """It has a format or a house rule that this version does not know."""


class RefusedCallError(Exception):
    """A record's call is not allowed. `hand` is the state just before it."""

    def __init__(self, index: int, cause: IllegalCallError, hand: Hand) -> None:
        super().__init__(str(cause))
        self.index = index
        self.hand = hand


class _Record(Struct):
    reyes: Literal[4, 8]
    target: Annotated[int, Meta(ge=2, le=MAXIMUM_TARGET)]
    mano: Annotated[int, Meta(ge=0, le=3)]
    score: tuple[int, int]
    hands: tuple[str, str, str, str]
    calls: list[Any]
    draws: str | None = None
    corrido: bool | None = None
    house_rules: list[str] | None = None


def to_record(hand: Hand) -> dict[str, Any]:
    deal = hand.deal
    record: dict[str, Any] = {
        "reyes": deal.reyes,
        "target": deal.target,
        "mano": deal.mano,
        "score": list(deal.score),
        "hands": [" ".join(cards) for cards in deal.hands],
        "calls": [str(call) for call in hand.calls],
    }
    if hand.draws:
        record["draws"] = " ".join(hand.draws)
    if deal.corrido:
        record["corrido"] = True
    if deal.house_rules:
        record["house_rules"] = sorted(rule.value for rule in deal.house_rules)
    return record


def format_of(hand: Hand) -> int:
    return FORMAT_WITH_HOUSE_RULES if hand.deal.house_rules else FORMAT_VERSION


def check_format(version: object) -> None:
    if version not in (FORMAT_VERSION, FORMAT_WITH_HOUSE_RULES):
        raise UnknownRulesError(
            f"format {str(version)[:20]} is not one that this version of Mus knows: 1 or 2"
        )


def house_rules_named(keys: Iterable[str]) -> HouseRules:
    known = [rule.value for rule in HouseRule]
    tidy = [key.strip().lower() for key in keys]
    if unknown := [key for key in tidy if key not in known]:
        raise UnknownRulesError(
            f"{unknown[0][:40]!r} is not a house rule that this version of Mus knows: {', '.join(known)}"
        )
    return frozenset(map(HouseRule, tidy))


def replay(record: object) -> Hand:
    """The hand after all of a record's calls. Raises `RecordError` or `RefusedCallError`."""
    hand, calls, draw = _opened(record)
    return _after(hand, calls, draw)


def replay_steps(record: object, first: int = 0) -> Iterator[Hand]:
    """The hand after `first` calls, by default as dealt, and then after each of the others.

    Each holds all that came before it, so a hand of very many calls is best taken from near its end.
    """
    hand, calls, draw = _opened(record)
    yield (hand := _after(hand, calls[:first], draw))
    for index, text in enumerate(calls[first:], first):
        yield (hand := _after_call(hand, index, text, draw))


def _opened(record: object) -> tuple[Hand, list[Any], Draw]:
    # First, since another format may have other keys.
    if isinstance(record, dict) and record.get("format") is not None:
        check_format(record["format"])
    try:
        fields = msgspec.convert(record, _Record)
    except msgspec.ValidationError as error:
        raise RecordError(str(error).replace("`$.", "`")) from None
    return start(_deal(fields)), fields.calls, scripted(_cards(fields.draws or "", "draws"))


def _after(hand: Hand, calls: list[Any], draw: Draw) -> Hand:
    """The rules copy a hand's history at each call and never read it. Setting it aside keeps this linear."""
    earlier: list[Hand] = []
    try:
        for index, text in enumerate(calls):
            if len(hand.calls) == _CALLS_IN_HAND:
                earlier.append(hand)
                hand = replace(hand, calls=(), events=(), draws=())
            hand = _after_call(hand, index, text, draw)
    except RefusedCallError as refused:
        refused.hand = _joined(earlier, hand)
        raise
    return _joined(earlier, hand)


def _after_call(hand: Hand, index: int, text: object, draw: Draw) -> Hand:
    try:
        return apply(hand, parse_call(text if isinstance(text, str) else json.dumps(text)), draw)
    except IllegalCallError as error:
        raise RefusedCallError(index, error, hand) from None
    except DrawError as error:
        raise RecordError(str(error)) from None


def _joined(earlier: list[Hand], hand: Hand) -> Hand:
    if not earlier:
        return hand
    parts = [*earlier, hand]
    return replace(
        hand,
        calls=tuple(call for part in parts for call in part.calls),
        events=tuple(event for part in parts for event in part.events),
        draws=tuple(card for part in parts for card in part.draws),
    )


def _deal(fields: _Record) -> Deal:
    if not all(0 <= piedras < fields.target for piedras in fields.score):
        raise RecordError(f"each score must be from 0 to {fields.target - 1}, not {list(fields.score)}")
    hands = tuple(_cards(text, "hands") for text in fields.hands)
    for seat, cards in enumerate(hands):
        if len(cards) != HAND_SIZE:
            raise RecordError(f"seat {seat} is dealt {len(cards)} cards, not {HAND_SIZE}")
    [(commonest, times)] = Counter(card for cards in hands for card in cards).most_common(1)
    if times > 1:
        raise RecordError(f"the card {commonest} is dealt twice")
    house_rules = house_rules_named(fields.house_rules or ())
    return Deal(
        fields.reyes, fields.target, fields.mano, fields.score, hands, bool(fields.corrido), house_rules
    )


def _cards(text: str, key: str) -> Cards:
    try:
        return parse_cards(text)
    except ValueError as error:
        raise RecordError(f'in "{key}", {error}') from None
