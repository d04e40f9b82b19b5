"""The order of locks, at every kind of table. A tournament that belongs to a club takes all of them."""

from contextlib import suppress
from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.utils import timezone

from accounts import links
from accounts.models import Player
from games import services as games
from games import store
from games.engine.match import Length, Rules
from games.models import Match
from games.state.table import Setup
from mus_site.personal_data.erasure import begin_erasing, erase
from mus_site.personal_data.merge import begin_merging, merge
from rooms import limits
from rooms.clubs.services import claims as club_claims
from rooms.clubs.services import clubs, members, tables
from rooms.common.refusals import RefusedError
from rooms.daily.services import attempts as daily
from rooms.models import Connection, Room
from rooms.services import chat, claims, due_actions, lobby, matches, membership, walkovers
from rooms.terms.forms import SetupForm
from rooms.tournaments.formats.records import Result
from rooms.tournaments.services import tournaments
from stats.models import Career
from tests.factories import PlayerFactory
from tests.locks import ORDER, after_statement, during_the_last_call, recording_locks
from tests.rooms.presence import arrive
from tests.scripts import CUT, go_on, play
from tests.tournaments.four import Four

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.sweep,
    pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has one lock for all rows"),
]

ONE_GAME = Setup(Rules(length=Length.GAME))


class Scene:
    """A club of five, and a table at which Ane is one call from winning."""

    def __init__(self, players, organiser, desk_for, browser_of):
        self.players, self.organiser, self.ane = players, organiser, players[0]
        self._desk_for, self._browser_of = desk_for, browser_of
        self.club = clubs.found(organiser, "Los del fondo")
        for player in players:
            members.join(self.club.pk, player, player.name)
            Career.objects.create(player=player)

    def sit_at(self, kind):
        self.room = getattr(self, f"_{kind}")()
        self.room.refresh_from_db()
        self.table = play(store.load(self.room.match_id), f"{CUT}, 0 ordago")
        return self

    def last_call(self):
        go_on(self.table, "1 quiero")

    def _fixture(self):
        self.desk = self._desk_for("knockout", 4, length="game", venue="online", club_id=self.club.pk)
        self.desk.do("rounds/2/", "times", starts_at="2020-01-01T20:00")
        for semifinal in self.desk.open:
            self.desk.win(semifinal)
        self.four = Four(self.desk, self.desk.open[0], self.players, self._browser_of)
        self.four.start()
        return self.four.room

    def _rated(self):
        form = SetupForm({"length": "game"})
        form.full_clean()
        clubs.set_terms(self.club.pk, self.organiser.pk, form)
        room = tables.open_table(self.club.pk, self.ane)
        lobby.configure(room.pk, self.ane.pk, {"target": "30"})
        for seat in (0, 2, 1, 3):
            membership.join(room.pk, self.players[seat])
            arrive(room.pk, self.players[seat].pk)
        matches.start(room.pk, self.ane.pk)
        return room

    def _daily(self):
        return daily.table_of(daily.play(self.ane.pk))

    def _solo(self):
        return membership.play_computer(self.ane, ONE_GAME)


def claim(scene):
    an_hour_ago = timezone.now() - timedelta(hours=1)
    scene.room.members.update(joined_at=an_hour_ago)
    Connection.objects.filter(member__player=scene.ane).update(expires_at=an_hour_ago)
    with suppress(RefusedError):
        walkovers.claim(scene.room.pk, scene.players[1].pk)


def pass_a_seat(scene):
    """Ane's, to a browser with no name yet, on her partner's word."""
    newcomer = PlayerFactory(name="")
    claims.claim(scene.room.pk, newcomer.pk, 0)
    arrive(scene.room.pk, newcomer.pk)
    claims.answer(scene.room.pk, scene.players[2].pk, newcomer.pk, approve=True)


def pass_a_name(scene):
    """Ane's in the club, which her tables and her entry follow."""
    newcomer = PlayerFactory(name="")
    club_claims.ask(scene.club.pk, newcomer, scene.club.members.get(player=scene.ane).pk)
    club_claims.answer(scene.club.pk, scene.organiser.pk, newcomer.club_claims.get().pk, True)


def delete_the_club(scene):
    for player in (*scene.players, scene.organiser):
        members.leave(scene.club.pk, player.pk, deleting=True)


def merge_into_another_daily(scene):
    other = PlayerFactory()
    daily.play(other.pk)
    merge(other, scene.ane)


AT_ANY_TABLE = {
    "leave": lambda scene: membership.leave(scene.room.pk, scene.ane.pk),
    "reconnect": lambda scene: arrive(scene.room.pk, scene.ane.pk),
    "merge": lambda scene: merge(scene.ane, PlayerFactory()),
    "erase": lambda scene: erase(scene.ane),
    "close": lambda scene: membership.close(Room.objects.get(pk=scene.room.pk)),
    "play the computer": lambda scene: membership.play_computer(scene.ane, Setup()),
}
AMONG_FOUR = {
    "merge rivals": lambda scene: merge(scene.players[1], scene.ane),
    "delete the club": delete_the_club,
    "pass a seat": pass_a_seat,
    "pass a name": pass_a_name,
}
ACTS = {
    "fixture": AT_ANY_TABLE
    | AMONG_FOUR
    | {
        "claim": claim,
        "delete it": lambda scene: tournaments.delete(scene.desk.tournament.pk, scene.organiser.pk),
    },
    "rated": AT_ANY_TABLE
    | AMONG_FOUR
    | {
        "remove a member": lambda scene: members.remove(
            scene.club.pk, scene.organiser.pk, scene.club.members.get(player=scene.ane).pk
        ),
    },
    "daily": AT_ANY_TABLE | {"merge two attempts": merge_into_another_daily},
    "solo": AT_ANY_TABLE,
}
every_act = pytest.mark.parametrize(
    ("kind", "actor"), [(kind, actor) for kind in ACTS for actor in ACTS[kind]]
)


@pytest.fixture
def scene(players, organiser, desk_for, browser_of):
    return Scene(players, organiser, desk_for, browser_of)


@pytest.mark.parametrize("kind", ACTS)
def test_a_match_from_its_opening_to_its_result_keeps_the_order(scene, kind):
    with recording_locks() as locks:
        scene.sit_at(kind).last_call()
    assert locks.faults == []
    assert locks.seen >= {"fixture": set(ORDER), "rated": set(ORDER[1:5])}.get(kind, {Match, Career})


@every_act
def test_whatever_interrupts_a_match_keeps_the_order(scene, kind, actor):
    scene.sit_at(kind)
    with recording_locks() as locks:
        ACTS[kind][actor](scene)
    assert locks.seen
    assert locks.faults == []


@every_act
def test_the_last_call_stands_whatever_happens_at_that_moment(scene, kind, actor):
    scene.sit_at(kind)
    during_the_last_call(scene.last_call, lambda: ACTS[kind][actor](scene))
    winners = list(Match.objects.filter(pk=scene.table.match_id).values_list("winner", flat=True))
    assert winners == ([] if actor == "erase" and kind in ("daily", "solo") else [0])
    if kind == "fixture" and actor != "delete it":
        assert scene.four.result == Result(1, 0)
    if kind in ("fixture", "rated") and actor not in ("delete it", "delete the club"):
        assert list(scene.club.results.values_list("a_won", "games_a", "games_b")) == [(True, 1, 0)]


@pytest.mark.parametrize("statement", ['UPDATE "rooms_alias"', 'UPDATE "rooms_member" SET "muted"'])
@pytest.mark.parametrize("going", ["the new browser", "the old one"])
def test_a_place_passes_while_its_two_browsers_are_being_combined(scene, going, statement):
    """As at the deal after a rival's approval, for someone who has changed browsers before."""
    room, newcomer = scene.sit_at("rated").room, PlayerFactory(name="")
    room.aliases.create(player=PlayerFactory(), same_as=scene.ane)
    membership.join(room.pk, newcomer, watch=True)
    room.members.filter(player=newcomer).update(succeeds=scene.ane)
    games.hand_over(room.match_id, 0, store.person_of(newcomer), at_once=True)
    source, target = (newcomer, scene.ane) if going == "the new browser" else (scene.ane, newcomer)
    links.create(source)
    after_statement(statement, lambda: due_actions.catch_up(room.pk), lambda: begin_merging(source, target))
    assert list(room.aliases.values_list("same_as", flat=True).distinct()) == [target.pk]
    assert not Player.objects.get(pk=source.pk).is_active


def test_a_line_is_said_while_its_author_is_being_deleted(scene, monkeypatch):
    """It pushes the author's oldest line out of the chat."""
    room = scene.sit_at("rated").room
    monkeypatch.setattr(limits, "CHAT_HISTORY", 1)
    chat.say(room.pk, scene.ane.pk, "Kaixo")
    links.create(scene.ane)
    after_statement(
        'DELETE FROM "rooms_message"',
        lambda: chat.say(room.pk, scene.ane.pk, "Agur"),
        lambda: begin_erasing(scene.ane),
    )
    assert not Player.objects.get(pk=scene.ane.pk).is_active


def test_the_recorder_notices_a_wrong_order_and_a_locked_key(playing_room):
    with recording_locks() as locks, transaction.atomic():
        store.load(playing_room.match_id, lock=True)
        Room.objects.select_for_update().get()
    assert [fault.split(":")[0] for fault in locks.faults] == [
        f"['Room {playing_room.pk}'] after ['Match {playing_room.match_id}']",
        f"The key of ['Room {playing_room.pk}']",
    ]
