"""Deleting a player. It is a job, so a long history never holds up other tables."""

from django.db import transaction

from accounts.models import FORMER_PLAYER, Player
from games.jobs import runner
from games.jobs.models import Job, Priority
from games.jobs.runner import Steps
from games.models import Match
from mus_site.personal_data import mutes, retiring, traces
from rooms.clubs import personal as clubs
from rooms.layers import announce_change
from rooms.models import Room
from rooms.services import doors
from rooms.snapshot import is_readable
from rooms.tournaments import personal as tournaments


def erase(player: Player) -> None:
    """Returns when it is done, however long that takes."""
    if job := begin_erasing(player):
        runner.finish(job)


@transaction.atomic
def begin_erasing(player: Player) -> Job | None:
    """None if the player is already going, or gone."""
    if not retiring.shut_out(player.pk):
        return None
    _drop_belongings(player)
    return runner.promise(erasing, retiring.key_of(player.pk), subject=player.pk, priority=Priority.AWAITED)


@runner.register("erase-player")
def erasing(job: Job) -> Steps:
    """The player's row goes last, and takes with it whatever still points to it."""
    assert job.subject is not None
    player_id, room_ids = job.subject, set[int]()
    yield from retiring.each_room(player_id, lambda room_id: _leave(room_id, player_id), room_ids)
    yield from retiring.earlier_merges(player_id)
    tournaments.erase(player_id)
    clubs.erase(player_id)
    yield from retiring.each_room(player_id, lambda room_id: _leave(room_id, player_id), set[int]())
    yield from retiring.each_match(player_id, lambda match_id: _forget(match_id, player_id), FORMER_PLAYER)
    room_ids |= mutes.rename(player_id, None)
    Player.objects.filter(pk=player_id).delete()
    for room_id in room_ids:
        announce_change(room_id)


def _drop_belongings(player: Player) -> None:
    """What other people can see goes at once. Each line must be quick, however long the history."""
    Player.objects.filter(pk=player.pk).update(name="")
    player.messages.all().delete()
    player.shares.all().delete()
    player.club_claims.all().delete()


@transaction.atomic
def _leave(room_id: int, player_id: int) -> None:
    room = Room.objects.select_for_update().get(pk=room_id)
    if room.is_open and is_readable(room):
        doors.leave(room_id, player_id)
    elif room.solo or not room.is_open:
        doors.close(room)
    # Any other waits for a newer version, without this player.
    room.members.filter(player_id=player_id).delete()


@transaction.atomic
def _forget(match_id: int, player_id: int) -> None:
    """A match stays only while it is someone else's history too."""
    match = Match.objects.select_for_update().filter(pk=match_id).first()
    if match is None:
        return
    if set(traces.seats_held(match)) - {player_id}:
        traces.rename(match, player_id, FORMER_PLAYER)
        match.hand_results.filter(player_id=player_id).delete()
        match.results.filter(player_id=player_id).delete()
    else:
        match.delete()
