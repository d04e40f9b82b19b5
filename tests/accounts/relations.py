"""Finds every relation to `Player`, and tries export, merging and deletion on a player who has each.

A new relation needs a row in `with_a_row_in_every_relation`, and then whatever the three tests ask for.
"""

import json
from contextlib import contextmanager

from django.apps import apps
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.models import Group, Permission
from django.db import connection, transaction

from accounts import pairing
from accounts.models import Player
from games import store
from games.models import Share
from games.state.table import Setup
from mus_site.personal_data.erasure import erase
from mus_site.personal_data.export import export_of
from mus_site.personal_data.merge import merge
from rooms.clubs.services import claims as club_claims
from rooms.clubs.services import clubs, members
from rooms.daily.services import attempts as daily
from rooms.notifications.services import subscriptions
from rooms.services import chat, claims, matches, membership, seats
from rooms.tournaments.formats.records import Plan
from rooms.tournaments.services import entries, tournaments
from stats.models import Companion
from tests.factories import PlayerFactory
from tests.scripts import CUT, WIN, begin, play
from tests.tables import NOON


def relations():
    """Each column that refers to a player, by name. A many-to-many is the column in its table."""
    return {
        f"{field.model._meta.label}.{field.name}": field
        for model in apps.get_models(include_auto_created=True)
        for field in model._meta.local_concrete_fields
        if field.is_relation and field.related_model._meta.concrete_model is Player
    }


def rows_of(field, player_id):
    return field.model._base_manager.filter(**{field.attname: player_id})


def with_a_row_in_every_relation(player):
    friend = PlayerFactory()
    match_id = play(begin(player, friend), WIN).match_id
    for creator in (player, friend):
        Share.objects.create(match_id=match_id, creator=creator)
    player.zone_changes.create(zone="Europe/Madrid", since=NOON)
    player.passkeys.create(credential_id="AAAA", public_key=b"key", site="localhost")
    pairing.begin(player)
    subscriptions.choose(player.pk, ["tables"])

    player.groups.add(Group.objects.create(name="Operators"))
    player.user_permissions.add(Permission.objects.get(codename="view_room"))
    LogEntry.objects.create(user=player, action_flag=CHANGE, object_repr="ABCDEF", change_message="Closed.")

    hosted = _room_of(player, friend)
    for one, other in ((player, friend), (friend, player)):
        chat.say(hosted.pk, one.pk, "Aupa!")
        chat.mute(hosted.pk, one.pk, other.pk, True)

    for earlier, later in ((player, PlayerFactory()), (PlayerFactory(), player)):
        _claim_seat(_room_of(earlier, friend), later, approver=friend)

    # A rival's approval, like a computer's seat, waits for the next deal.
    rival = PlayerFactory()
    _claim_seat(_in_play(_room_of(player, friend, rival)), PlayerFactory(), approver=rival)
    claims.follow_sponsor(_in_play(_room_of(player, friend)).pk, player.pk, PlayerFactory().pk)
    lobby_watched = _room_of(friend)
    membership.join(lobby_watched.pk, player, watch=True)
    claims.claim_person(lobby_watched.pk, PlayerFactory().pk, player.pk)
    watched = _in_play(_room_of(friend))
    membership.join(watched.pk, player, watch=True)
    seats.take_over(watched.pk, player.pk, 1)

    club = clubs.found(friend, "Los del fondo", "Jon")
    members.join(club.pk, player, "Ane")
    club_claims.ask(club.pk, player, members.add_name(club.pk, friend.pk, "Amama").pk)

    player.calendar_feeds.create(language="eu")

    tournament = tournaments.found(player, "Fiestas", Plan(), Setup())
    for one, name in ((player, "Ane"), (friend, "Jon")):
        entries.sign_up(tournament.pk, one.pk, name)

    for one in (player, friend):
        daily.play(one.pk)

    left = _in_play(_room_of(friend, player))
    membership.leave(left.pk, player.pk)
    return Player.objects.get(pk=player.pk)


def untried(player):
    return [name for name, field in relations().items() if not rows_of(field, player.pk).exists()]


def not_exported(player):
    """Those whose rows can be given to someone else with no change in the player's export."""
    stranger, whole, missed = PlayerFactory(), _export(player), []
    for name, field in relations().items():
        with _undone():
            rows_of(field, player.pk).update(**{field.attname: stranger.pk})
            if _export(player) == whole:
                missed.append(name)
    return missed


def not_merged(player):
    """Those in which a new player, combined with this one, does not get as many rows."""
    counts = {name: rows_of(field, player.pk).count() for name, field in relations().items()}
    target = PlayerFactory()
    merge(player, target)
    return [name for name, field in relations().items() if rows_of(field, target.pk).count() != counts[name]]


def not_deleted(player):
    """Those that still name the player after a deletion, or lose a row of someone else's."""
    player_id, others = player.pk, _rows_of_others(player.pk)
    erase(player)
    kept = _rows_of_others(player_id)
    return [
        name
        for name, field in relations().items()
        if rows_of(field, player_id).exists() or others[name] - kept[name]
    ]


def tables_that_hold(player_id):
    """In any column, so also where an id is kept in JSON or as a plain number."""
    found = []
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            if str(player_id) in str(cursor.fetchall()):
                found.append(table)
    return found


def _room_of(host, *guests):
    room = membership.open_room(host, Setup())
    for guest in guests:
        membership.join(room.pk, guest)
    return room


def _in_play(room):
    matches.start(room.pk, room.host_id)
    room.refresh_from_db()
    play(store.load(room.match_id), CUT)
    return room


def _claim_seat(room, claimant, approver):
    claims.claim(room.pk, claimant.pk, 0)
    claims.answer(room.pk, approver.pk, claimant.pk, True)


def _export(player):
    return json.loads(export_of(Player.objects.get(pk=player.pk))) | {"exported_at": None}


@contextmanager
def _undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def _rows_of_others(player_id):
    """By relation, the rows that refer to another player, and in no column to this one."""
    found = {}
    for name, field in relations().items():
        rows = field.model._base_manager.exclude(**{field.attname: None})
        for column in relations().values():
            if column.model is field.model:
                rows = rows.exclude(**{column.attname: player_id})
        # Companions are added up again, as new rows.
        found[name] = set(rows.values_list("player" if field.model is Companion else "pk", flat=True))
    return found
