from datetime import date

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from accounts.text import one_line
from rooms.clubs.models import Result
from rooms.clubs.screens.result_rows import lines_of

RELEASED = [("clubs", "0003_missed_seasons")]


@pytest.mark.sweep
@pytest.mark.django_db(transaction=True)
def test_a_released_result_still_says_who_corrected_and_voided_it():
    executor = MigrationExecutor(connection)
    latest = executor.loader.graph.leaf_nodes()
    old = executor.migrate(RELEASED).apps
    try:
        club = old.get_model("clubs", "Club").objects.create(name="Los del fondo", code="ABCDEF")
        ane, jon = (club.members.create(name=name, folded=name) for name in ("Ane", "Jon"))
        shared = {"season": club.seasons.create(number=1, started_on=date(2026, 1, 1)), "entered_by": ane}
        for changes in ({}, {"corrected_by": jon, "voided_by": ane}):
            club.results.create(played_on=date(2026, 1, 2), **shared, **changes)
    finally:
        MigrationExecutor(connection).migrate(latest)
    notes = [list(map(one_line, line.notes)) for line in lines_of(Result.objects.order_by("pk"))]
    assert notes == [[], ["Corrected by Jon", "Voided by Ane"]]
