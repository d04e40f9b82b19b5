"""Dates, times and numbers that no browser's own field would send."""

from datetime import UTC, datetime

import pytest

from tests.tournaments.desk import problem

pytestmark = pytest.mark.django_db

BAD_TIMES = [
    "0001-01-01T00:00",
    "0001-01-01T00:00+23:59",
    "9999-12-31T23:59",
    "9999-12-31T23:59-23:59",
    "2026-01-01T00:00+99:99",
    "2026-02-30T10:00",
    "2026-03-29T02:30",
    "9" * 5000,
]
BAD_NUMBERS = ["-1", "1.5", "1e3", "nan", "²", "1\0", str(2**31), str(2**63), "9" * 5000]


@pytest.fixture
def desk(desk_for):
    desk = desk_for()
    desk.do("settings/", "options", time_zone="Europe/Madrid")
    return desk


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("2000-01-01T00:00+23:59", datetime(1999, 12, 31, 0, 1, tzinfo=UTC)),
        ("2199-12-31T23:59-23:59", datetime(2200, 1, 1, 23, 58, tzinfo=UTC)),
        ("2026-07-07T12:00+16:00", datetime(2026, 7, 6, 20, tzinfo=UTC)),
        ("2026-07-07T12:00", datetime(2026, 7, 7, 10, tzinfo=UTC)),
    ],
)
def test_a_time_with_any_offset_is_stored_as_that_moment(desk, typed, meant):
    page = f"matches/{desk.open[0].id}/"
    desk.do(page, "move", starts_at=typed)
    desk.do("rounds/1/", "times", starts_at=typed, deadline=typed, every_days=90)
    first = desk.tournament.rounds.get(number=1)
    assert desk.tournament.arrangements.get().starts_at == first.starts_at == first.deadline == meant
    assert {desk.get(one).status_code for one in (page, "rounds/3/", "log/", "")} == {200}


def test_a_bad_value_is_refused_by_its_fields_name(desk):
    match, before = f"matches/{desk.open[0].id}/", desk.log
    fields = [
        (match, "move", "starts_at", "Start", BAD_TIMES),
        ("rounds/1/", "times", "starts_at", "Start", BAD_TIMES),
        ("rounds/1/", "times", "deadline", "Deadline", BAD_TIMES),
        (match, "move", "table", "Table number", BAD_NUMBERS),
        (match, "save", "games_a", desk.name(desk.open[0].a), BAD_NUMBERS),
        ("rounds/1/", "times", "every_days", "Repeat", BAD_NUMBERS),
        ("settings/", "options", "grace_minutes", "Grace period", BAD_NUMBERS),
        (match, "walkover", "winner", "That is no longer", BAD_NUMBERS),
    ]
    for page, do, name, label, values in fields:
        for value in values:
            assert label in problem(desk.post(page, do, **{name: value})), (name, value)
    assert desk.log == before


def test_a_number_in_an_address_never_reaches_the_database_out_of_range(desk):
    for number in (0, 2**15, 10**9 - 1, 2**31, 2**63):
        for page in ("matches/{}/", "rounds/{}/", "pairs/{}/"):
            assert desk.get(page.format(number)).status_code == 404
        assert desk.post(f"rounds/{number}/", "close").status_code in (400, 404)
        for page in ("/matches/{}/", "/matches/1/hands/{}/", "/s/abc/{}/", "/daily/games/{}/"):
            assert desk.browser.get(page.format(number)).status_code in (403, 404)
