"""Moves a `Table` to and from its rows."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

import msgspec
from django.db.models import Count, F, OuterRef, QuerySet
from msgspec.structs import asdict, replace

from accounts.models import Player
from accounts.text import one_line
from games import compiled, models, terms
from games.bots.replies import candour_after
from games.engine.hand import Hand
from games.engine.match import Standing
from games.engine.record import check_format, format_of, replay, to_record
from games.engine.talk import NO_CANDOUR, Candour, Spoken
from games.engine.tally import NO_TALLIES, BettingHabits, tallies_after
from games.state.characters import character_in
from games.state.table import Author, Chair, Departure, Notice, Person, SentSena, Setup, Table, Watch
from games.study.played import PlayedHand

_PLAIN_FIELDS = ("version", "hand_number", "opens_at", "senas_at", "spoke_at", "woke_at", "closed")
_JSON_FIELDS: dict[str, Any] = {
    "standing": Standing,
    "tallies": tuple[BettingHabits, ...],
    "candour": Candour,
    "departures": tuple[Departure, ...],
    "notices": tuple[Notice, ...],
    "ready": frozenset[int],
    "deferred": frozenset[int],
    "watches": tuple[Watch | None, ...],
}


class LostRaceError(Exception):
    """The match has changed since it was read."""


def person_of(player: Player) -> Person:
    """The player as a table shows them. The name is cleaned, since an old one may not be accepted today."""
    return Person(player.pk, one_line(player.name), player.face, player.speed)


def person_columns(relation: str) -> list[str]:
    """All that `person_of` reads of a related player, for `only`."""
    return [f"{relation}__{name}" for name in ("name", "face", "speed")]


def chosen_partners(table: Table) -> dict[int, int]:
    """By player id, for those at the table who have chosen a character."""
    players = Player.objects.filter(pk__in=[person.id for person in table.people.values()])
    return {pk: partner for pk, partner in players.values_list("pk", "partner") if partner is not None}


def setup_of(match: models.Match) -> Setup:
    return terms.read(match)[0]


def hand_of(row: models.Hand) -> Hand:
    """Raises `UnknownRulesError` for a hand that a later version wrote."""
    check_format(row.format)
    return replay(row.record)


def chair_of(seat: models.Seat) -> Chair:
    person, heir = (person_of(player) if player else None for player in (seat.player, seat.heir))
    return Chair(
        seat.bot, person, seat.stand_in and person is not None, heir, seat.reserved and person is not None
    )


def senas_of(hand: models.Hand) -> tuple[SentSena, ...]:
    return _sent(hand.senas.all())


def talk_of(hand: models.Hand) -> tuple[Spoken, ...]:
    return msgspec.convert(hand.talk, tuple[Spoken, ...])


def played_hands(match: models.Match) -> dict[int, PlayedHand]:
    """Those that are finished, by number."""
    setup, hands = setup_of(match), dict[int, PlayedHand]()
    standing, candour = Standing(), NO_CANDOUR
    tallies: tuple[BettingHabits, ...] = NO_TALLIES
    bots = match.seats.order_by("position").values_list("bot", flat=True)
    characters = tuple(character_in(Chair(bot), setup) for bot in bots)
    for row in match.hands.filter(ended_at__isnull=False).order_by("number").prefetch_related("senas"):
        played = hands[row.number] = PlayedHand(
            number=row.number,
            rules=setup.rules,
            hand=hand_of(row),
            dealt_to=tuple(row.dealt_to),
            authors=msgspec.convert(row.authors, tuple[Author, ...]),
            senas=senas_of(row),
            hints=msgspec.convert(row.hints, frozenset[tuple[int, int]]),
            standing=standing,
            tallies=tallies,
            talk=talk_of(row),
            candour=candour,
            level=setup.level,
            characters=characters,
        )
        candour = candour_after(candour, played.hand, played.talk)
        standing, tallies = played.standing_after, tallies_after(tallies, played.hand.events)
    return hands


def load(match_id: int, *, lock: bool = False) -> Table:
    """Reads a match. With `lock`, inside a transaction, nobody else changes it until that ends."""
    if lock:
        _locked_match.get(match_id)
    *earlier, hand = _latest_hands(match_id)
    match = hand.match
    setup, dealer = terms.read(match)
    return Table(
        match_id=match_id,
        setup=setup,
        dealer=dealer,
        chairs=tuple(map(chair_of, _seats(match_id))),
        gaze_seed=match.gaze_seed,
        hand=hand_of(hand),
        dealt_to=tuple(hand.dealt_to),
        authors=msgspec.convert(hand.authors, tuple[Author, ...]),
        senas=_sent(_senas(hand.pk)),
        talk=talk_of(hand),
        previous=hand_of(earlier[0]) if earlier else None,
        **{name: getattr(match, name) for name in _PLAIN_FIELDS},
        **{name: msgspec.convert(getattr(match, name), kind) for name, kind in _JSON_FIELDS.items()},
    )


def reload(known: Table) -> Table:
    """As `load`, in one query instead of three when the hand, the seats and the señas are still `known`'s."""
    names = (*_PLAIN_FIELDS, *_JSON_FIELDS)
    seats = models.Seat.objects.filter(match_id=known.match_id, match__hands__number=known.hand_number)
    senas = models.Sena.objects.filter(hand=OuterRef("match__hands")).values("hand")
    rows = seats.order_by("position").values(
        *_seat_fields(known.chairs[0]),
        **{name: F(f"match__{name}") for name in names},
        record=F("match__hands__record"),
        authors=F("match__hands__authors"),
        talk=F("match__hands__talk"),
        senas=senas.annotate(count=Count("pk")).values("count"),
    )
    row, *_ = rows
    same_seats = all(
        _seat_fields(chair).items() <= one.items() for chair, one in zip(known.chairs, rows, strict=True)
    )
    if not same_seats or (row["hand_number"], row["senas"] or 0) != (known.hand_number, len(known.senas)):
        return load(known.match_id)
    return replace(
        known,
        hand=replay(row["record"]),
        authors=msgspec.convert(row["authors"], tuple[Author, ...]),
        talk=msgspec.convert(row["talk"], tuple[Spoken, ...]),
        **{name: row[name] for name in _PLAIN_FIELDS},
        **{name: msgspec.convert(row[name], kind) for name, kind in _JSON_FIELDS.items()},
    )


def is_current(known: Table) -> bool:
    """Whether the stored match is still this one, señas aside. It takes no lock."""
    return models.Match.objects.filter(pk=known.match_id, version=known.version).exists()


def create(table: Table, now: datetime) -> Table:
    match = models.Match.objects.create(
        **terms.columns_for(table.setup, table.dealer),
        gaze_seed=table.gaze_seed,
        started_at=now,
        **_match_fields(table, None),
    )
    models.Seat.objects.bulk_create(
        models.Seat(match=match, position=seat, **_seat_fields(chair))
        for seat, chair in enumerate(table.chairs)
    )
    table = replace(table, match_id=match.pk)
    _create_hand(table, now)
    return table


def save(before: Table, after: Table, now: datetime) -> Table:
    """Write what changed, only if the stored version is still `before`'s. Call inside a transaction."""
    after = replace(after, version=before.version + 1)
    fields = _match_fields(after, before)
    if after.ended and not before.ended:
        fields |= {"ended_at": now, "winner": after.winner}
    if not compiled.update(models.Match, fields, id=before.match_id, version=before.version):
        raise LostRaceError
    for seat, (old, new) in enumerate(zip(before.chairs, after.chairs, strict=True)):
        if old != new:
            compiled.update(models.Seat, _seat_fields(new), match_id=after.match_id, position=seat)
    if after.hand_number != before.hand_number:
        _create_hand(after, now)
    elif after.hand is not before.hand or after.talk != before.talk:
        compiled.update(
            models.Hand, _hand_fields(after, now), match_id=after.match_id, number=after.hand_number
        )
    return after


def change_setup(table: Table, setup: Setup) -> Table:
    """Call with the match locked."""
    table = replace(table, setup=setup, version=table.version + 1)
    match = models.Match.objects.filter(pk=table.match_id)
    match.update(version=table.version, **terms.columns_for(setup, table.dealer))
    return table


def add_sena(table: Table, sent: SentSena) -> Table:
    hand = models.Hand.objects.only("pk").get(match_id=table.match_id, number=table.hand_number)
    models.Sena.objects.create(hand=hand, **asdict(sent))
    return replace(table, senas=(*table.senas, sent))


def add_hint(table: Table, seat: int) -> None:
    """Records a hint, once for each decision. Call with the match locked."""
    hand = models.Hand.objects.only("hints").get(match_id=table.match_id, number=table.hand_number)
    if (taken := [seat, len(table.hand.calls)]) not in hand.hints:
        hand.hints.append(taken)
        hand.save(update_fields=["hints"])


@compiled.Select
def _locked_match(match_id: int) -> QuerySet[models.Match, tuple[int]]:
    return models.Match.objects.select_for_update(no_key=True).filter(pk=match_id).values_list("pk")


@compiled.Select
def _latest_hands(match_id: int) -> QuerySet[models.Hand]:
    """With their match in one statement, or a call meanwhile could pair a new hand with an old version."""
    hands = models.Hand.objects.filter(match_id=match_id, number__gte=F("match__hand_number") - 1)
    return hands.select_related("match").order_by("number")


@compiled.Select
def _seats(match_id: int) -> QuerySet[models.Seat]:
    seats = models.Seat.objects.filter(match_id=match_id).select_related("player", "heir")
    people = (*person_columns("player"), *person_columns("heir"))
    return seats.only("bot", "stand_in", "reserved", *people).order_by("position")


@compiled.Select
def _senas(hand_id: int) -> QuerySet[models.Sena]:
    return models.Sena.objects.filter(hand_id=hand_id)


def _sent(senas: Iterable[models.Sena]) -> tuple[SentSena, ...]:
    rows = sorted(senas, key=lambda row: row.pk)
    return msgspec.convert(rows, tuple[SentSena, ...], from_attributes=True)


def _match_fields(table: Table, before: Table | None) -> dict[str, Any]:
    return {
        name: msgspec.to_builtins(value) if name in _JSON_FIELDS else value
        for name in (*_PLAIN_FIELDS, *_JSON_FIELDS)
        if (value := getattr(table, name)) != getattr(before, name, None)
    }


def _seat_fields(chair: Chair) -> dict[str, Any]:
    return {
        "bot": chair.bot,
        "player_id": chair.person.id if chair.person else None,
        "stand_in": chair.stand_in,
        "reserved": chair.reserved,
        "heir_id": chair.heir.id if chair.heir else None,
    }


def _hand_fields(table: Table, now: datetime) -> dict[str, Any]:
    hand = table.hand
    fields = {"record": to_record(hand), "authors": msgspec.to_builtins(table.authors)}
    if table.talk:
        fields["talk"] = msgspec.to_builtins(table.talk)
    if hand.over:
        played_by = [chair.played_by for chair in table.chairs]
        result = {"score": list(hand.score), "winner": hand.winner, "played_by": played_by}
        fields |= {"result": result, "ended_at": now}
    return fields


def _create_hand(table: Table, now: datetime) -> None:
    models.Hand.objects.create(
        match_id=table.match_id,
        number=table.hand_number,
        format=format_of(table.hand),
        dealt_to=list(table.dealt_to),
        dealt_at=now,
        **_hand_fields(table, now),
    )
