"""Seating a round of a night."""

from collections import Counter, defaultdict
from collections.abc import Collection

from django.db.models import Max

from games import services as games
from rooms.clubs import refusals as club_refusals
from rooms.clubs.models import Club, Member
from rooms.clubs.services import standings
from rooms.clubs.services.access import hold
from rooms.common.refusals import RefusedError
from rooms.evenings import limits, lineups, refusals
from rooms.evenings.lineups import AT_A_TABLE
from rooms.evenings.models import Night, Turn
from rooms.evenings.services import answers, dates, online, presence
from rooms.evenings.services.dates import Occurrence
from stats.ratings import START, rating_of


def seat(
    club_id: int,
    player_id: int,
    evening_id: int,
    number: int,
    *,
    after: int,
    balanced: bool = False,
    chosen: Collection[int] | None = None,
) -> Night:
    """Seats those who are there, or else the members `chosen`.

    `after` is the last round that the page showed, so that a second tap or a second admin seats nobody.
    """
    if balanced:
        standings.catch_up_current(club_id)
    with hold(club_id, player_id) as me:
        [occurrence] = dates.with_answers([night := dates.night_of(me.club, evening_id, number)])
        if after != last_round(night):
            return night
        _require_ready(occurrence, me, after)
        people = presence.there(occurrence) if chosen is None else _call_the_roll(occurrence, chosen)
        if len(people) < AT_A_TABLE:
            raise RefusedError(refusals.TOO_FEW, count=len(people))
        turns = _lay_tables(night, after + 1, people, balanced)
        if not night.place:
            online.open_tables(me, turns)
    if not night.place:
        online.fetch_from_other_tables(me.club, turns)
    return night


def last_round(night: Night) -> int:
    return (night.pk and night.tables.aggregate(last=Max("round"))["last"]) or 0


def may_seat(occurrence: Occurrence, me: Member) -> bool:
    """Not admins alone, or the evening would depend on one person's turning up."""
    return me.admin or occurrence.answer_of(me.pk) is True


def _require_ready(occurrence: Occurrence, me: Member, after: int) -> None:
    answers.require_to_come(occurrence.night)
    if not occurrence.night.is_on:
        raise RefusedError(refusals.NOT_YET)
    if not may_seat(occurrence, me):
        raise RefusedError(refusals.NOT_COMING)
    if after >= limits.ROUNDS:
        raise RefusedError(refusals.TOO_MANY_ROUNDS, limit=limits.ROUNDS)


def _call_the_roll(occurrence: Occurrence, chosen: Collection[int]) -> list[Member]:
    """It corrects the answers, so that the next round is one tap again."""
    night, club = occurrence.night, occurrence.night.evening.club
    people = list(club.members.active().filter(pk__in=chosen).order_by("pk"))
    if len(people) < len(set(chosen)):
        raise RefusedError(club_refusals.NOT_FOUND)
    night.save()
    if night.place:
        night.answers.filter(going=True).exclude(member__in=people).update(going=False)
    else:
        unable = {None, *presence.in_a_match(club)}
        if one := next((one for one in people if one.player_id in unable), None):
            raise RefusedError(refusals.CANNOT_SIT, name=one.shown)
    for one in people:
        if not occurrence.answer_of(one.pk):
            answers.note(night, one, going=True)
    return people


def _lay_tables(night: Night, round_number: int, people: list[Member], balanced: bool) -> list[Turn]:
    played, pairs = defaultdict(list), defaultdict(set)
    for turn in night.turns.order_by("round"):
        played[turn.member_id].append(turn.seat is not None)
        if turn.seat is not None:
            pairs[turn.table_id, turn.seat % 2].add(turn.member_id)
    members = {one.pk: one for one in people}
    order = lineups.in_order_of_play(list(members), played, games.chance)
    seats = len(order) - len(order) % AT_A_TABLE
    ratings = _ratings(night.evening.club, order) if balanced else {}
    fours = lineups.make_tables(order[:seats], ratings, Counter(map(frozenset, pairs.values())), games.chance)
    tables = [night.tables.create(round=round_number, number=index + 1) for index in range(len(fours))]
    places: list[tuple[int, int, int | None]] = [
        *((index, one, seat) for index, four in enumerate(fours) for seat, one in enumerate(four)),
        *((index % len(tables), one, None) for index, one in enumerate(order[seats:])),
    ]
    return Turn.objects.bulk_create(
        Turn(night=night, round=round_number, member=members[one], table=tables[index], seat=seat)
        for index, one, seat in places
    )


def _ratings(club: Club, people: list[int]) -> dict[int, int]:
    rated = standings.current(club.pk).standings.filter(member__in=people).values_list("member", "mu")
    return dict.fromkeys(people, START) | {member: rating_of(mu) for member, mu in rated}
