"""No computer has the name or the face of anyone in the room."""

from random import Random

import pytest

from accounts.models import Player
from games import store
from games.state.computers import SPARE_NAMES, Taken, chairs_for, giving_way
from games.state.seating import BOT_NAMES
from games.state.table import Chair, Person, Setup
from games.table.cast import name_of
from rooms.services import lobby, matches, membership
from rooms.state.snapshot import load
from tests.factories import PlayerFactory
from tests.rooms.life import page_of


def computers(room):
    return [(name_of(chair), chair.face) for chair in load(room.pk).table.chairs if chair.person is None]


def test_a_deal_passes_over_the_names_and_faces_of_watchers(host):
    Player.objects.update(face=0)
    room = membership.open_room(host, Setup())
    for face, name in enumerate(("CARMEN", "julen", "Ramon", "Fermin"), 1):
        membership.join(room.pk, PlayerFactory(name=name, face=face), watch=True)
    matches.start(room.pk, host.pk)
    stored = store.load(load(room.pk).table.match_id)
    assert {name_of(Chair(chair.bot)) for chair in stored.chairs} == {"Maite", "Itziar", "Andoni", "Lola"}


@pytest.mark.parametrize("how", ["joins", "renames", "renames at their own table"])
def test_a_computer_gives_way_to_someone_who_comes_by_its_name_later(host, how):
    if how == "renames at their own table":
        room = membership.play_computer(host, Setup())
    else:
        room = membership.open_room(host, Setup())
        matches.start(room.pk, host.pk)
    (name, face), *others = computers(room)
    bots = [chair.bot for chair in load(room.pk).table.chairs]
    if how == "joins":
        membership.join(room.pk, person := PlayerFactory(name=name, face=face), watch=True)
    else:
        lobby.rename((person := host).pk, name)
        Player.objects.update(face=face)

    (borrowed_name, borrowed_face), *same = computers(room)
    assert (borrowed_name in SPARE_NAMES, borrowed_face != face, same) == (True, True, others)
    assert name_of(load(room.pk).person(person.pk)) == name
    assert borrowed_name in page_of(load(room.pk), host.pk)
    assert [chair.bot for chair in load(room.pk).table.chairs] == bots


def test_with_every_name_and_face_taken_the_table_still_has_four_of_each():
    people = [Person(face, name, face) for face, name in enumerate(BOT_NAMES)]
    taken = Taken.by(people, SPARE_NAMES)
    for seed in range(20):
        chairs = giving_way(chairs_for([people[0], None, None, None], Random(seed), taken), taken)
        assert len({chair.face for chair in chairs}) == len(set(map(name_of, chairs))) == 4
        assert not set(map(name_of, chairs[1:])) & {*BOT_NAMES, *SPARE_NAMES}
