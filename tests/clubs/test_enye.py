"""Ñ is a letter of its own, in clubs and in tournaments."""

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from rooms.clubs.models import Club
from rooms.clubs.services import members, names
from rooms.tournaments.lists import Doubt, folded, read_list
from rooms.tournaments.models import Entrant


def test_a_club_has_both_and_lists_them_in_spanish_order(club, host):
    for name in ("Peo", "Peña", "Penz", "Pena"):
        members.add_name(club.pk, host.pk, name)
    listed = club.members.filter(name__startswith="Pe").order_by("folded").values_list("name", flat=True)
    assert list(listed) == ["Pena", "Penz", "Peña", "Peo"]
    typed = ("PEÑA", "pen\u0303á", "péna")
    assert [names.holder_of(club, one).name for one in typed] == ["Peña", "Peña", "Pena"]


def test_a_tournaments_list_has_both():
    lines = read_list("Peña / Jon\nPena / Jon\nPEÑA / Jon").lines
    assert [line.doubt for line in lines] == [None, None, Doubt.REPEATED]


@pytest.mark.sweep
@pytest.mark.django_db(transaction=True)
def test_stored_names_are_folded_again():
    executor = MigrationExecutor(connection)
    latest = executor.loader.graph.leaf_nodes()
    old = executor.migrate([("tournaments", "0004_fixture_rooms")]).apps
    try:
        tournament = old.get_model("tournaments", "Tournament").objects.create(name="Fiestas", code="ABCDEF")
        pair = tournament.pairs.create()
        old.get_model("tournaments", "Entrant").objects.create(
            tournament=tournament, pair=pair, name="IÑAKI Peña", folded="inaki pena"
        )
        old = MigrationExecutor(connection).migrate([("clubs", "0003_missed_seasons")]).apps
        club = old.get_model("clubs", "Club").objects.create(name="Los del fondo", code="ABCDEF")
        club.members.create(name="Peña", folded="pena")
    finally:
        MigrationExecutor(connection).migrate(latest)
    club = Club.objects.get()
    assert (names.holder_of(club, "peña").name, names.holder_of(club, "Pena")) == ("Peña", None)
    assert Entrant.objects.get().folded == folded("Iñaki Peña") != folded("Inaki Pena")
