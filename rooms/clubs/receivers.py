"""How a club hears of what happens at its tables. Each receiver runs in the transaction of its cause."""

from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import Any

from django.db import transaction
from django.dispatch import receiver
from django.utils import timezone

from accounts.models import Player
from accounts.zones import day_in
from games import signals
from games.engine.match import Length
from games.models import Match
from games.state.forfeits import forfeit_at
from games.state.purpose import Purpose
from games.state.table import Departure, Exit, Table
from rooms.clubs import member_signals
from rooms.clubs.models import Club, Member, Result, TwinKey
from rooms.clubs.services import clubs, standings, table_guests, tables
from rooms.clubs.services.access import lock
from rooms.common.handover import Handover, Scope, Stage, moves
from rooms.common.refusals import RefusedError
from rooms.models import Room
from rooms.scorekeeper.offers import key_asked
from rooms.state import sponsors
from rooms.state.sponsors import Sponsor, SponsorName
from stats import careers
from stats.matches import MatchHistory
from stats.models import Outcome

_SLOT_OF_SEAT = ("a1", "b1", "a2", "b2")


def sponsor_of(room: Room) -> Sponsor | None:
    club = Club.objects.filter(tables__room=room).first()
    # A match that was dealt before the club closed still counts, and its players must still be told so.
    if club is None or (club.closed and not club.results.filter(match=room.match_id, ended=False).exists()):
        return None
    rows = club.members.order_by("folded").values_list("player", "pk", "status", "name", named=True)
    active = [row for row in rows if row.status == Member.Status.ACTIVE]
    members = {row.player: row.pk for row in active if row.player}
    barred = frozenset(row.player for row in rows if row.player and row.status == Member.Status.REMOVED)
    # A seat that has passed to a member's other browser is still that member's.
    aliases = list(room.aliases.values_list("same_as", "player"))
    passed = {later: members[earlier] for later, earlier in aliases if earlier in members}
    unconfirmed, members = frozenset(passed.keys() - members.keys()), passed | members
    barred |= {later for later, earlier in aliases if earlier in barred and later not in members}
    results = Result.objects.filter(match=room.match_id, unrated="", voided_by=None)
    counting = room.match_id is not None and results.exists()
    return Sponsor(
        club.name,
        club.get_absolute_url(),
        members,
        barred,
        counting,
        names=tuple(SponsorName(row.pk, row.name) for row in active),
        way_in=table_guests.way_in(club, room),
        requests=table_guests.requests_at(club, room),
        unconfirmed=unconfirmed,
    )


sponsors.readers["club"] = sponsor_of


@receiver(sponsors.split)
def adopt(room: Room, second: Room, **_: Any) -> None:
    for club in Club.objects.filter(tables__room=room):
        club.tables.create(room=second)


@receiver(sponsors.name_answered)
def answer_request(room: Room, player_id: int, request_id: int, approve: bool, **_: Any) -> None:
    for club in Club.objects.filter(tables__room=room):
        table_guests.answer(club, room, player_id, request_id, approve)


@receiver(member_signals.arrived)
def note_arrival(member: Member, **_: Any) -> None:
    if member.player_id:
        transaction.on_commit(partial(tables.forget_earlier_owner, member.club, member.player_id))


@moves(Scope.CLUB, Stage.AFTER_COMMIT)
def follow_name(handover: Handover) -> None:
    for club in Club.objects.filter(pk=handover.scope_id):
        if handover.old_id:
            tables.move_places(club, handover.old_id, handover.new_id)
        tables.tell_tables(club)


@receiver(sponsors.dealt)
def note_players(room: Room, sponsor: Sponsor, table: Table, **_: Any) -> None:
    """A match is between those who were dealt in, whoever holds their seats at its end."""
    for club_id in Club.objects.filter(tables__room=room).values_list("pk", flat=True):
        with lock(club_id, even_closed=True) as club:
            members = club.members.in_bulk([sponsor.members.get(one.id, 0) for one in table.people.values()])
            named = {
                _SLOT_OF_SEAT[seat]: members.get(sponsor.members.get(person.id, 0))
                for seat, person in table.people.items()
            }
            computers = [slot for slot in _SLOT_OF_SEAT if slot not in named]
            club.results.create(
                season=clubs.current_season(club),
                match_id=table.match_id,
                ended=False,
                played_on=timezone.now().date(),
                computers=computers,
                unrated=_why_unrated(table, len(members)),
                **named,
            )


@receiver(signals.player_departed)
def note_departure(table: Table, at: datetime, departure: Departure, **_: Any) -> None:
    if table.setup.purpose is not Purpose.RATED or not (result := _pending(table)) or result.unrated:
        return
    if (forfeit := forfeit_at(table)) and forfeit.departure == departure:
        result.left_by = getattr(result, _SLOT_OF_SEAT[departure.seat])
        _settle(result, table, at, forfeit.winner)
    elif departure.why is not Exit.RECLAIMED:
        Result.objects.filter(pk=result.pk).update(unrated=Result.Unrated.INTERRUPTED)


@receiver(signals.match_ended)
def note_end(table: Table, at: datetime, **_: Any) -> None:
    if not (result := _pending(table)):
        return
    if table.winner is None:
        result.delete()
        return
    if not result.unrated and _won_by_a_stand_in(table):
        result.unrated = Result.Unrated.STOOD_IN
    _settle(result, table, at, table.winner)


def _pending(table: Table) -> Result | None:
    """As it is once its club is locked. A club that has just gone must not undo the match's last call."""
    pending = Result.objects.filter(match_id=table.match_id, ended=False)
    for club_id in pending.values_list("club", flat=True):
        careers.lock_for(table)
        with suppress(RefusedError), lock(club_id, even_closed=True):
            return pending.first()
    return None


def _why_unrated(table: Table, members: int) -> str:
    if len(table.people) < len(table.chairs):
        return Result.Unrated.COMPUTERS
    if members < len(table.chairs):
        return Result.Unrated.GUESTS
    return "" if table.setup.purpose is Purpose.RATED else Result.Unrated.SOMEONE_AWAY


def _won_by_a_stand_in(table: Table) -> bool:
    """A loss counts even so, or closing the page would be a way out of one."""
    results = MatchHistory(Match.objects.get(pk=table.match_id)).results()
    return any(one.outcome == Outcome.STOOD_IN for one in results)


def _settle(result: Result, table: Table, at: datetime, winner: int) -> None:
    standing = table.standing.after(table.hand, table.rules)
    games_a, games_b = standing.vacas if table.rules.length is Length.PARTIDA else standing.games
    # Pages report their time zone, so the default one says least about where the table is.
    players = Player.objects.filter(
        club_members__in=[getattr(result, f"{slot}_id") for slot in _SLOT_OF_SEAT]
    )
    zone = players.exclude(time_zone="UTC").order_by("pk").values_list("time_zone", flat=True).first()
    with lock(result.club_id, even_closed=True) as club:
        season = clubs.current_season(club)
        Result.objects.filter(pk=result.pk).update(
            season=season,
            games_a=games_a,
            games_b=games_b,
            a_won=winner == 0,
            left_by=result.left_by,
            unrated=result.unrated,
            played_on=day_in(zone or "UTC", at),
            entered_at=at,
            ended=True,
        )
        standings.add(Result.objects.get(pk=result.pk))


@receiver(key_asked)
def has_result(key: str, **_: Any) -> bool:
    return any(model.objects.filter(key=key).exists() for model in (Result, TwinKey))
