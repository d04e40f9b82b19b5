"""Reads a room into a `Snapshot`: the room at one moment, which all of a process's sockets share."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.conf import settings
from django.utils import timezone
from msgspec.structs import asdict, replace

from accounts.models import FORMER_PLAYER
from games import store
from games.engine.cards import parse_cards
from games.engine.record import UnknownRulesError
from games.state.computers import giving_way
from games.state.namesakes import Numbers, numbered_chairs
from games.state.public import PublicTable
from games.state.table import Person, Table
from rooms.models import Member, Room
from rooms.state import queries
from rooms.state.names import booked_names, people_of, taken_by
from rooms.state.room_view import Attendee, Partnership, RoomView, Said
from rooms.state.sponsors import Sponsor, sponsor_of
from rooms.state.tally import Wins, wins_in
from rooms.terms.setup import read_setup
from stats.unlocks import unlocked_at


class Snapshot(RoomView, frozen=True, kw_only=True):
    """A room with its whole table, cards and señas included."""

    table: Table | None

    def without_secrets(self) -> RoomView:
        fields = asdict(self)
        fields["table"] = self.table and PublicTable.of(self.table)
        return RoomView(**fields)


def load(room_id: int) -> Snapshot:
    return snapshot_of(queries.room.get(room_id))


def is_readable(room: Room) -> bool:
    """Whether this version knows the room's terms, and those of its match."""
    try:
        read_setup(room.setup)
        if room.match_id:
            store.load(room.match_id)
    except UnknownRulesError:
        return False
    return True


def with_table(known: Snapshot, table: Table) -> Snapshot:
    """The room after a change to its match alone. Most need no query."""
    before = known.table
    # The end of a match changes the room's tally too, and that of a game brings its achievements.
    if before is None or (table.ended and not before.ended):
        return load(known.room_id)
    if table.chairs is not before.chairs:
        if _occupants(table) != _occupants(before):
            return load(known.room_id)
        table = _as_shown(table, known.people, known.sponsor)
    if table.hand.over and not (before.hand.over and table.hand_number == before.hand_number):
        return replace(known, table=table, unlocks=unlocked_at(table))
    return replace(known, table=table)


def with_members(known: Snapshot, room: Room) -> Snapshot:
    """The room after a change to its members alone, made under its lock."""
    return _with_people(room, known.table and store.load(known.table.match_id), known.sponsor)


def snapshot_of(room: Room) -> Snapshot:
    # The table is read before presence. A return writes both, so a stand-in decided from this
    # snapshot either knows of the return or loses the race for the version.
    table = store.load(room.match_id) if room.match_id else None
    return _with_people(room, table, sponsor_of(room))


def _with_people(room: Room, table: Table | None, sponsor: Sponsor | None) -> Snapshot:
    now, setup = timezone.now(), read_setup(room.setup)
    members: list[Any] = queries.attending(room.pk)
    messages = [] if room.solo else queries.latest_messages(room.pk)[::-1]
    pairs = [] if room.solo or setup.policy.booked or (table and not table.ended) else wins_in(room)
    players = [member.player for member in members] + [message.player for message in messages]
    players += [one for pair in pairs for one in pair.players]
    seats = _seats(members, table)
    names = booked_names(sponsor.booking, seats, table) if sponsor and sponsor.booking else {}
    inheritors = {member.player_id: member.inherits_id for member in members if member.inherits_id}
    people = people_of(room, map(store.person_of, players), table, names, sponsor, inheritors)
    inside = {member.player_id for member in members if member.status == Member.Status.INSIDE}
    attendance = {member.player_id: member.present_until or member.joined_at for member in members}
    attendees = {}
    for member in members:
        player_id, known_as = member.player_id, people[member.player_id]
        profile = store.person_of(member.player)
        attendees[player_id] = Attendee(
            person=replace(profile, name=names.get(player_id, profile.name), namesake=known_as.namesake),
            seat=seats.get(player_id),
            present=attendance[player_id] > now,
            inside=player_id in inside,
            claim=member.claim,
            wants_rematch=member.wants_rematch,
            muted=frozenset(people[key].id if key in people else key for key in member.muted),
            sign_outs=member.player.sign_outs,
            succeeds=member.succeeds_id,
            claimed=member.claimed_id,
            inherits=member.inherits_id,
            claim_answer=member.claim_answer,
            moved_to=known_as.id if known_as.id != player_id and known_as.id in inside else None,
            has_connected=member.present_until is not None,
            expected_until=member.expected_until,
            waiting_since=member.waiting_since,
            sitting_since=member.sitting_since or member.joined_at,
            drew=parse_cards(member.drew),
            sent_to=_second_table(member),
            deck=member.player.deck,
            ready=member.ready,
            starts_early=member.starts_early,
            ready_until=member.ready_until,
            profile_name=profile.name if player_id in names else None,
        )
    return Snapshot(
        room_id=room.pk,
        code=room.code,
        solo=room.solo,
        is_open=room.is_open,
        active_at=room.active_at,
        locked=room.locked,
        setup=setup,
        host_id=None if setup.policy.booked else acting_host(room.host_id, attendees, attendance, now),
        attendees=attendees,
        attendance=attendance,
        table=table and _as_shown(table, people, sponsor),
        chat=tuple(Said(row.pk, people[row.player_id], row.text, row.phrase, row.key) for row in messages),
        tally=_tally(pairs, people),
        unlocks=unlocked_at(table) if table else (),
        people=people,
        sponsor=sponsor,
        progress=room.progress,
        grace_from=room.grace_from,
    )


def acting_host(
    host_id: int | None, attendees: dict[int, Attendee], attendance: dict[int, datetime], now: datetime
) -> int | None:
    """While the host is away, the role is lent to whoever has been in the room longest, players first."""
    inside = sorted((one for one in attendees.values() if one.inside), key=lambda one: one.seat is None)
    candidates = sorted((one.person.id for one in inside), key=lambda player_id: player_id != host_id)
    recent = (
        player_id for player_id in candidates if attendance[player_id] + settings.MUS_STAND_IN_WAIT > now
    )
    return next(recent, candidates[0] if candidates else None)


def _seats(members: Sequence[Member], table: Table | None) -> dict[int, int]:
    """Each seated member's seat, by player id."""
    if table is None:
        return {member.player_id: member.seat for member in members if member.seat is not None}
    holders = {person.id: seat for seat, person in table.people.items()}
    if not table.ended:
        return holders
    here = {member.player_id: member for member in members if member.status == Member.Status.INSIDE}
    heirs = {
        chair.heir.id: seat for seat, chair in enumerate(table.chairs) if chair.heir and chair.heir.id in here
    }
    staying = {
        player_id: seat
        for player_id, seat in holders.items()
        if player_id in here and not here[player_id].stood_up and seat not in heirs.values()
    }
    return staying | heirs


def _second_table(member: Member) -> str:
    second = member.sent_to
    expected = second and second.members.filter(player=member.player, status=Member.Status.INSIDE).exists()
    return second.code if second and expected else ""


def _occupants(table: Table) -> list[int | None]:
    return [one.id if one else None for chair in table.chairs for one in (chair.person, chair.heir)]


def _as_shown(table: Table, people: dict[int, Person], sponsor: Sponsor | None) -> Table:
    if table.policy.booked:
        chairs = (replace(one, person=one.person and _named(one.person, people)) for one in table.chairs)
        return replace(table, chairs=tuple(chairs))
    if any(chair.person is None for chair in table.chairs):
        seated = [chair.person for chair in table.chairs]
        taken = taken_by([*people.values(), *seated], sponsor)
        table = replace(table, chairs=giving_way(table.chairs, taken))
    return _with_numbers(table, {key: person.namesake for key, person in people.items()})


def _named(person: Person, people: dict[int, Person]) -> Person:
    return replace(people[person.id], id=person.id)


def _with_numbers(table: Table, numbers: Numbers) -> Table:
    return replace(table, chairs=numbered_chairs(table.chairs, numbers)) if any(numbers.values()) else table


def _tally(pairs: Sequence[Wins], people: dict[int, Person]) -> tuple[Partnership, ...]:
    """Matches won by each partnership here. All computers count as one partner, and so do the deleted."""
    wins: Counter[tuple[Person, ...]] = Counter()
    for pair in pairs:
        known = sorted({people[player.pk] for player in pair.players}, key=lambda person: person.id)
        wins[(*known, *[Person(FORMER_PLAYER, "", 0)] * pair.deleted_players)] += pair.won
    return tuple(Partnership(partners, won) for partners, won in wins.most_common())
