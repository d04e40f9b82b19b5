"""Who sits where, as organisers and players see it."""

import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.jobs import runner
from games.jobs.models import Job
from rooms.maintenance.signals import half_minute
from rooms.tournaments.screens import now
from rooms.tournaments.screens.board import Board
from rooms.tournaments.signals import fixtures_ready
from tests.tournaments.desk import problem, say_yes, words

TABLES = "settings/tables/"


@pytest.fixture
def wait(monkeypatch):
    """Moves the clock on."""
    times = [timezone.now().replace(microsecond=0)]
    monkeypatch.setattr(timezone, "now", lambda: times[-1])
    return lambda **length: times.append(times[-1] + timedelta(**length))


@pytest.fixture
def called():
    """Each fixture's id and table, as they are announced."""
    heard = []

    def hear(ready, **_):
        heard.extend((fixture.id, seat.table) for fixture, seat in ready)

    fixtures_ready.connect(hear)
    yield heard
    fixtures_ready.disconnect(hear)


def seated(desk):
    fixtures = {one.id: one for one in desk.open}
    return {seat.table: fixtures[seat.fixture] for seat in desk.tournament.seating.seats}


def card(desk, pair):
    return words(desk.get(by=desk.sit(pair)), "[data-test=next]")


def in_hours(hours):
    return f"{timezone.now() + timedelta(hours=hours):%Y-%m-%dT%H:%M}"


def test_a_knockout_of_eleven_sends_no_two_matches_to_one_table(desk_for):
    desk = desk_for("knockout", 11)
    tables = re.findall(r"Table (\d+)", words(desk.get("organise/"), "[data-fixture=open]"))
    assert sorted(map(int, tables)) == list(range(1, 1 + len(desk.open)))


def test_a_pair_reads_whom_it_is_waiting_for_here_at_home_and_on_the_matchs_page(desk_for):
    desk = desk_for(pairs=4)
    done, playing = seated(desk).values()
    desk.win(done)
    player, [line, *_] = desk.sit(done.a), now.next_in_line(Board(desk.tournament))
    pages = (desk.get(by=player), player.get("/"), player.get(line.address))
    rivals = "|".join(map(desk.name, (playing.a, playing.b)))
    for page in pages:
        assert re.search(f"Waiting for ({rivals}), who are still playing", words(page))
    assert "Table" not in words(pages[0], "[data-test=next]")
    desk.win(playing)
    assert re.search(r"Round 2 · Table \d", card(desk, done.a))


def test_a_winner_reads_which_result_gives_them_their_rivals(desk_for):
    desk = desk_for("knockout", 8)
    first, second, *_ = desk.open
    desk.win(first)
    assert f"Waiting for 1 result: {desk.name(second.a)} – {desk.name(second.b)}" in card(desk, first.a)


def test_tables_come_and_go_in_mid_evening(desk_for, called):
    desk = desk_for("knockout", 8, drawn=False)
    desk.do(TABLES, "tables", table_count=2)
    desk.do("organise/", "draw")
    first, second, third, fourth = desk.open
    assert called == [(first.id, 1), (second.id, 2)]
    assert "Next for a free table" in card(desk, third.a)
    assert "behind 1 match" in card(desk, fourth.a)
    desk.do(TABLES, "tables", table_count=3)
    assert called[2:] == [(third.id, 3)]
    desk.do(TABLES, "tables", table_count=1)
    assert seated(desk) == {1: first}
    desk.do(TABLES, "tables", table_count="")
    assert len(seated(desk)) == 4


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"table_count": 0}, "Number of tables"),
        ({"table_count": "four"}, "Number of tables"),
        ({"starts_at": "2030-01-01T20:00", "ends_by": "2030-01-01T02:00"}, "cannot end before it starts"),
    ],
)
def test_a_bad_count_or_hour_is_refused_by_name(desk, fields, cause):
    assert cause in problem(desk.post(TABLES, "tables", **fields))


def test_only_an_organiser_sets_the_tables(desk):
    assert desk.post(TABLES, "tables", desk.sit(desk.open[0].a), table_count=1).status_code == 403


def test_on_paper_numbers_are_fixed_and_a_round_waits_for_the_last(desk_for):
    desk = desk_for(pairs=6)
    desk.do(TABLES, "tables", by_rounds=True)
    *others, last = seated(desk).values()
    for fixture in others:
        desk.win(fixture)
    assert seated(desk) == {3: last}
    assert "Waiting for the round in play to end: Round 1" in (text := card(desk, others[0].a))
    assert "Table" not in text
    assert re.findall(r"Table (\d)", words(desk.get("rounds/2/"), "[data-fixture]")) == ["1", "2", "3"]
    desk.win(last)
    assert [(one.round, one.position + 1) for one in seated(desk).values()] == [(2, 1), (2, 2), (2, 3)]


@pytest.mark.parametrize("by_rounds", [False, True])
def test_moving_to_a_taken_table_offers_a_swap(desk, by_rounds):
    desk.do(TABLES, "tables", by_rounds=by_rounds)
    first, second = seated(desk).values()
    question = desk.post(f"matches/{first.id}/", "move", table=2)
    assert f"{desk.name(second.b)} would move to table 1" in words(question)
    assert seated(desk) == {1: first, 2: second}
    say_yes(desk.browser, question)
    assert seated(desk) == {1: second, 2: first}


def test_a_waiting_match_can_take_a_table_whose_match_goes_back_to_waiting(desk_for):
    desk = desk_for("knockout", 4)
    desk.do(TABLES, "tables", table_count=1)
    first, second = desk.open
    assert "last table is number 1" in problem(desk.post(f"matches/{second.id}/", "move", table=2))
    question = desk.post(f"matches/{second.id}/", "move", table=1)
    assert "would go back to waiting" in words(question)
    say_yes(desk.browser, question)
    assert (seated(desk), desk.tournament.seating.queue) == ({1: second}, (first.id,))


def test_a_match_that_is_put_off_gives_up_its_table(desk_for, wait):
    desk = desk_for("knockout", 4)
    desk.do(TABLES, "tables", table_count=1)
    first, second = desk.open
    desk.do(f"matches/{first.id}/", "move", starts_at=in_hours(2), table=1)
    assert seated(desk) == {1: second}
    assert "Not before" in card(desk, first.a)


@pytest.mark.parametrize("anyone_looking", [True, False])
def test_a_round_is_called_to_its_tables_when_its_time_comes(desk, wait, called, anyone_looking):
    desk.do("rounds/1/", "times", starts_at=in_hours(2), every_days=7)
    first = desk.open[0]
    assert (seated(desk), called) == ({}, [])
    assert "Round 1 · Table 1" in card(desk, first.a)
    wait(hours=2)
    if anyone_looking:
        desk.get(by=Client())
    else:
        half_minute.send(None)
        runner.finish(Job.objects.get(work="seat-tournaments"))
    assert called == [(first.id, 1), (desk.open[1].id, 2)]
    assert now.estimate(Board(desk.tournament)) is None


def test_undoing_the_draw_clears_the_tables(desk):
    desk.do("organise/", "undo-draw", undone=0)
    assert desk.tournament.seating.seats == ()
    desk.do("organise/", "draw")
    assert list(seated(desk)) == [1, 2]


def test_before_the_draw_an_evening_that_will_not_fit_is_warned_of(desk_for):
    desk = desk_for(pairs=11, drawn=False, length="game")

    def said():
        return words(desk.get(TABLES), "[data-test=estimate]")

    assert "If it starts now, it should end at about" in said()
    assert "will not" not in said()
    desk.do(TABLES, "tables", table_count=2)
    assert "will not fit in one evening" in said()
    desk.do(TABLES, "tables", table_count=5, starts_at=in_hours(24), ends_by=in_hours(26))
    assert "will not be over by" in said()
    desk.do(TABLES, "tables", ends_by=in_hours(29))
    assert "will not" not in said()


def test_after_the_draw_the_estimate_follows_how_long_matches_take(desk_for, wait):
    desk = desk_for("knockout", 4, length="game")
    desk.do(TABLES, "tables", table_count=1)
    began, guess = timezone.now(), now.estimate(Board(desk.tournament))
    assert timedelta(minutes=45) <= guess.ends_at - began <= timedelta(minutes=50)
    wait(minutes=45)
    desk.win(desk.open[0])
    learnt = now.estimate(Board(desk.tournament))
    assert "25 minutes a match, from how long they are taking" in learnt.basis
    assert timedelta(minutes=95) <= learnt.ends_at - began <= timedelta(minutes=100)


def test_a_league_that_goes_on_another_day_has_no_hour_to_end_and_is_asked_for_dates(desk, wait):
    def said():
        page = desk.get("organise/")
        return [hook for hook in ("estimate", "needs-dates") if words(page, f"[data-test={hook}]")]

    wait(days=2)
    desk.win(desk.open[0])
    desk.tournament.events.update(at=timezone.now())
    assert said() == ["estimate"]
    wait(days=7)
    assert (said(), words(desk.get("tv/"), "[data-test=estimate]")) == (["needs-dates"], "")
    start = timezone.now() + timedelta(days=1)
    desk.do("rounds/1/", "times", starts_at=f"{start:%Y-%m-%dT%H:%M}", every_days=7)
    assert said() == []
