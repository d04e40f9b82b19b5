"""Combining a device's own player into the one that a private link names."""

from contextlib import suppress

from django.contrib.admin.models import LogEntry
from django.db import transaction

from accounts.models import FORMER_PLAYER, Player, Switch, TableSize
from accounts.text import one_line
from games.engine.record import UnknownRulesError
from games.jobs import runner
from games.jobs.models import Job, Priority
from games.jobs.runner import Steps
from games.models import Match, Seat
from games.state.table import Exit
from mus_site.personal_data import mutes, retiring, traces
from rooms.clubs import personal as clubs
from rooms.daily import personal as daily
from rooms.layers import announce_change
from rooms.models import Member, Room
from rooms.services import doors, identity
from rooms.snapshot import is_readable, snapshot_of
from rooms.tournaments import personal as tournaments
from stats import careers
from stats.rebuild import recount_match


def merge(source: Player, target: Player) -> None:
    """`target` gets the rooms, seats and results of `source`, who is then deleted.

    An operator's rights are left behind, since a private link must never bring them. It returns when it is
    done, however long that takes.
    """
    if job := begin_merging(source, target):
        runner.finish(job)


@transaction.atomic
def begin_merging(source: Player, target: Player) -> Job | None:
    """None if either is already going, or gone. So two players are never combined into each other."""
    both = Player.objects.filter(pk__in=(source.pk, target.pk), is_active=True)
    if len(both.select_for_update(no_key=True).order_by("pk")) < 2:
        return None
    changes_career = _changes_career(source, target)
    retiring.shut_out(source.pk)
    identity.combine(source.pk, target.pk)
    _move_belongings(source, target)
    key = retiring.key_of(source.pk)
    return runner.promise(
        merging,
        key,
        subject=target.pk,
        priority=Priority.AWAITED,
        source=source.pk,
        changes_career=changes_career,
    )


@runner.register("merge-players")
def merging(job: Job) -> Steps:
    """`target` plays on meanwhile. The source's row goes last, with whatever still points to it."""
    assert job.subject is not None
    source, target, room_ids = job.state["source"], job.subject, set[int]()
    adding_up = careers.steps_to_add_up({source, target}) if job.state["changes_career"] else 0
    yield from retiring.each_room(source, lambda room_id: _move_room(room_id, source, target), room_ids)
    yield from retiring.earlier_merges(source)
    tournaments.merge(source, target)
    clubs.merge(source, target)
    yield from retiring.each_room(source, lambda room_id: _move_room(room_id, source, target), room_ids)
    yield from daily.merging(source, target)
    yield from retiring.each_match(
        source, lambda match_id: _move_match(match_id, source, target), target, afterwards=adding_up
    )
    if job.state["changes_career"]:
        yield from careers.adding_up(target)
    room_ids |= mutes.rename(source, target)
    Player.objects.filter(pk=source).delete()
    for room_id in room_ids:
        announce_change(room_id)


def _changes_career(source: Player, target: Player) -> bool:
    """Most often the source is a new device, which brings nothing but a time zone since a moment ago."""
    moved = source.zone_changes.order_by("since").first()
    return (
        source.seats.exists()
        or source.match_results.exists()
        or Seat.objects.filter(heir=source).exists()
        or runner.pending(merging, source.pk).exists()
        or (moved is not None and target.hand_results.filter(at__gte=moved.since).exists())
    )


@transaction.atomic
def _move_room(room_id: int, source: int, target: int) -> None:
    """Where both are members, the one with a seat stays."""
    room = Room.objects.select_for_update().get(pk=room_id)
    if not room.is_open:
        doors.close(room)
        return
    Room.objects.filter(pk=room_id, host_id=source).update(host_id=target)
    mutes.pool(room, (source, target))
    if room.members.filter(player_id=target, status__in=Member.ATTENDING).exists():
        if not is_readable(room):
            # Nobody can leave it in this version, so `source`'s place goes with their row.
            return
        snapshot = snapshot_of(room)
        if snapshot.seat_of(source) is None or snapshot.seat_of(target) is not None:
            doors.leave(room_id, source)
            return
    Member.objects.filter(room=room, player_id=target).delete()
    Member.objects.filter(room=room, player_id=source).update(player_id=target)
    if room.match_id:
        _move_match(room.match_id, source, target)


@transaction.atomic
def _move_match(match_id: int, source: int, target: int) -> None:
    match = Match.objects.select_for_update().filter(pk=match_id).first()
    if match is None:
        return
    held = traces.seats_held(match)
    if source in held and target in held:
        _make_one_player(match, source, target, same_seat=held[source] == held[target])
        # A match that this version cannot read keeps `target`'s results, until statistics are rebuilt.
        with suppress(UnknownRulesError):
            recount_match(match_id)
        for other in sorted(set(held) - {source, target}):
            careers.add_up_companions(other, among={str(source), str(target), str(FORMER_PLAYER)})
    else:
        if source in held:
            match.seats.filter(heir_id=target).update(heir=None)
        traces.rename(match, source, target)
        match.hand_results.filter(player_id=source).update(player_id=target)
        match.results.filter(player_id=source).update(player_id=target)


def _make_one_player(match: Match, source: int, target: int, *, same_seat: bool) -> None:
    """A match that both played counts once."""
    seated = {source, target} & set(match.seats.values_list("player", flat=True))
    if same_seat:
        # Taking one's own seat back from another browser was no departure after all.
        own = [gone for gone in match.departures if gone["player"] in (source, target)]
        undone = [gone for gone in (own if seated else own[:-1]) if gone["why"] == Exit.RECLAIMED]
        match.departures = [gone for gone in match.departures if gone not in undone]
    else:
        traces.rename(match, target if seated == {source} else source, FORMER_PLAYER)
    traces.rename(match, source, target)


def _move_belongings(source: Player, target: Player) -> None:
    """These move at once. Each line must be quick, however long the history."""
    if source.hide_address:
        Player.objects.filter(pk=target.pk).update(hide_address=True)
    source.messages.update(player=target)
    source.zone_changes.update(player=target)
    LogEntry.objects.filter(user=source).update(user=target)
    shared = set(target.shares.values_list("match", "hand_number"))
    moving = [share.pk for share in source.shares.all() if (share.match_id, share.hand_number) not in shared]
    source.shares.filter(pk__in=moving).update(creator=target)
    if latest := target.zone_changes.order_by("since", "pk").last():
        target.time_zone = latest.zone
    target.name = one_line(target.name) or source.name
    # A choice made on either device outlasts the other's default.
    target.partner = source.partner if target.partner is None else target.partner
    target.sayings = Switch.OFF if source.sayings == Switch.OFF else target.sayings
    target.speech = Switch.ON if source.speech == Switch.ON else target.speech
    target.size = TableSize.LARGE if source.size == TableSize.LARGE else target.size
    target.save(update_fields=["name", "time_zone", "partner", "sayings", "speech", "size"])
