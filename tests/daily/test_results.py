"""Par, the score, the comparisons, the message and the calendar."""

import re
from io import StringIO
from urllib.parse import unquote

import msgspec
import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games import store
from games.jobs.models import Job
from games.reviews import current_reviews
from games.study.review import Verdict
from rooms.clubs.services import clubs, members
from rooms.daily import benchmark
from rooms.daily.models import Attempt, Day
from rooms.daily.scores import decision_score
from rooms.daily.services import analysis, simulation
from rooms.daily.terms import SEAT
from tests.daily.attempts import SUNDAY, finish, give_up, go_through, start
from tests.factories import PlayerFactory
from tests.jobs import finish_all, steps_then_kill
from tests.scripts import CUT, LOSE, QUIET, WIN, play


def club_of(founder, *others, name="Los del fondo"):
    club = clubs.found(founder, name)
    for player in others:
        members.join(club.pk, player, player.name)
    return club


def lines_on(page):
    return [
        [(line.place, line.name.strip("\u2068\u2069")) for line in table.lines]
        for table in page.context["clubs"]
    ]


def test_par_is_worked_out_once_by_a_job_and_is_the_same_after_a_kill(host, rival, monkeypatch):
    found, real = [], simulation.wins
    monkeypatch.setattr(simulation, "wins", lambda *terms: found.append(real(*terms)) or found[-1])
    start(host)
    assert (found, Day.objects.get().par) == ([], None)
    assert steps_then_kill(2)
    finish_all()
    assert (found[0], Day.objects.get().par) == (found[1], sum(found[1:]) / analysis.PAR_GAMES)
    start(rival)
    assert not Job.objects.exists()


def test_the_result_waits_for_its_score_and_then_names_the_worst_mistake(host, browser_of):
    attempt, browser = start(host), browser_of(host)
    hopeless = ("4o 5c 6c 7c", "12o 12c 12e 1o", "1c 1e 7o 5o", "11o 11c 10o 10c")
    play(store.load(attempt.match_id), f"{CUT}, 0 paso, 1 ordago, 0 quiero", hands=hopeless)
    news = re.search(r'hx-get="([^"]+)"', browser.get("/daily/").text)[1]
    assert browser.get(news).status_code == 204
    finish_all()
    assert browser.get(news).headers["HX-Refresh"] == "true"

    page, reviews = browser.get("/daily/"), current_reviews(attempt.match_id, SEAT)
    moment, score = page.context["result"].moment.decision, Attempt.objects.get().score
    assert (moment.made.words, moment.verdict) == ("quiero", Verdict.MISTAKE)
    assert score == decision_score(reviews.values()) <= round(100 * (1 - moment.cost), 1) < 80
    assert f'data-test="daily-score">{score}<' in page.text
    assert f'data-test="daily-par">{Day.objects.get().par:.0%}<' in page.text
    assert "daily-waiting" not in page.text
    assert "reviewing" not in browser.get(f"/matches/{attempt.match_id}/").text
    assert f"Lost by órdago · Decisions: {score}" in browser.get("/").text


def test_a_game_that_is_given_up_has_no_score(host, browser_of):
    give_up(go_through(start(host), QUIET))
    assert [job.key for job in Job.objects.all()] == ["daily-par:2020-06-01"]
    assert "has no score" in browser_of(host).get("/daily/").text


def test_the_message_has_a_symbol_for_each_hand_and_a_link_and_no_card(host, browser_of):
    attempt = go_through(start(host), QUIET, QUIET, WIN)
    Attempt.objects.update(score=91.5)
    link = re.search(r'href="https://wa.me/\?text=([^"]+)"', browser_of(host).get("/daily/").text)[1]
    assert attempt.piedras == [8, 10]
    assert unquote(link).splitlines() == [
        "Mus · The daily game, 1 June 2020",
        "🟥🟥🟩",
        "Won by órdago · Decisions: 91.5",
        "http://testserver/daily/",
    ]


def test_others_are_figures_and_only_clubs_have_names(host, partner, rival, other_rival, clock, browser_of):
    stranger, leaver, latecomer = (PlayerFactory(name=name) for name in ("Stranger", "Leaver", "Latecomer"))
    club = club_of(host, partner, rival, other_rival, leaver, latecomer)
    club_of(rival, host, name="Urrutia")
    club_of(stranger, partner, name="Elsewhere")
    for player, calls, score in (
        (partner, WIN, 80),
        (rival, LOSE, 95),
        (stranger, WIN, 70),
        (leaver, WIN, 99),
    ):
        finish(player, calls, score)
    members.leave(club.pk, leaver.pk)
    give_up(start(other_rival))

    before = browser_of(host).get("/daily/")
    assert lines_on(before) == [[(None, "Iker"), (None, "Jon"), (None, "Nerea")], [(None, "Nerea")]]
    assert not re.search(r"95\.0|by órdago|daily-field", before.text)

    finish(host, LOSE, 80)
    clock.set("2020-06-02T01:00Z")
    finish(latecomer, WIN, 100, practising=Day.objects.get().date)
    page = browser_of(host).get("/daily/2020-06-01/")
    field = page.context["field"]
    assert (field.size, field.won, field.scored, field.below, field.average) == (5, 3, 4, 1, 86)
    assert lines_on(page) == [
        [(1, "Nerea"), (2, "Jon"), (2, "Ane"), (None, "Iker")],
        [(1, "Nerea"), (2, "Ane")],
    ]
    assert not re.search("Stranger|Leaver|Latecomer|Elsewhere", page.text)


def test_the_pages_take_no_more_queries_for_more_days_players_and_clubs(host, clock, browser_of):
    def queries():
        browser = browser_of(host)
        browser.get("/")
        with CaptureQueriesContext(connection) as made:
            assert [browser.get(page).status_code for page in ("/", "/daily/")] == [200, 200]
        return len(made)

    club_of(host)
    finish(host, score=90)
    few = queries()
    clock.set("2020-06-02T12:00Z")
    others = PlayerFactory.create_batch(3)
    club_of(host, *others, name="Urrutia")
    for player in (host, *others):
        finish(player, score=90)
    assert queries() == few


def test_the_home_page_shows_the_game_and_the_streak(host, clock, client, browser_of):
    def row(browser):
        found = re.search(r'(?s)data-test="daily">.*?<small>(.*?)</small>', browser.get("/").text)[1]
        return " ".join(re.sub("<[^>]+>", "", found).split())

    assert row(client) == "The same cards for everyone"
    finish(host)
    clock.set("2020-06-02T12:00Z")
    assert row(browser_of(host)) == "The same cards for everyone · Streak: 1 day"
    attempt = start(host)
    assert row(browser_of(host)) == "Your game is waiting · Streak: 1 day"
    play(store.load(attempt.match_id), QUIET, score=(28, 3))
    assert re.fullmatch(r"Won 30–\d+ · Streak: 2 days", row(browser_of(host)))
    clock.set("2020-06-03T12:00Z")
    start(host)
    clock.set("2020-06-04T12:00Z")
    assert row(browser_of(host)) == "The same cards for everyone · Yesterday’s is unfinished"


def test_the_calendar_marks_each_day_and_stops_at_today_and_a_year_ago(host, clock, browser_of):
    def marks(**query):
        return dict(
            re.findall(r'data-day="([^"]+)" class="([^"]*)"', browser_of(host).get("/daily/", query).text)
        )

    finish(host)
    clock.set("2020-06-03T12:00Z")
    finish(host, LOSE, practising=Day.objects.get().date)
    finish(host, practising=SUNDAY)
    start(host)
    assert (
        marks()
        == marks(month="9999-12")
        == {"2020-06-01": "won", "2020-06-02": "", "2020-06-03": "playing today"}
    )
    assert marks(month="2020-05")["2020-05-31"] == "practice"
    assert min(marks(month="0001-01")) == "2019-06-04"


@pytest.mark.parametrize(
    ("address", "words"),
    [
        ("2020-06-02/", "has not begun"),
        ("0001-01-01/", "one year"),
        ("2020-13-01/", "not a date"),
        ("?month=soon", "not a date"),
        ("games/999999999999999/", "Only its player"),
    ],
)
def test_a_bad_address_says_why(host, browser_of, address, words):
    answer = browser_of(host).get(f"/daily/{address}")
    assert (answer.status_code, words in answer.text) == (404, True)


@pytest.mark.parametrize(
    ("values", "chance"),
    [((3, 2, 1), 1), ((2, 3, 1), 0), ((1, 1, 0), 1 / 2), ((1, 1, 1), 1 / 6), ((0, 1, 1), 0)],
)
def test_the_benchmark_breaks_ties_by_lot(values, chance):
    assert benchmark.in_order(values) == chance


def test_the_benchmark_goes_on_from_its_log(tmp_path):
    log, out = tmp_path / "days.jsonl", StringIO()
    hard, normal = benchmark.Game(99, True, 3), benchmark.Game(95, True, 9)
    days = [
        benchmark.Trial(1, day, (hard, normal, benchmark.Game(98 - 8 * day, False, -1))) for day in range(4)
    ]
    log.write_bytes(msgspec.json.Encoder().encode_lines(days))
    call_command("benchmark_daily", days=4, log=log, stdout=out)
    assert "| Decision score | 75.0% | 100.0% | 100.0% | 75.0% |" in out.getvalue()
    assert "| Won or lost | 50.0% | 50.0% | 100.0% | 100.0% |" in out.getvalue()


def test_the_benchmark_fails_if_a_yardstick_ties_with_normal_too_often(tmp_path):
    log, out = tmp_path / "days.jsonl", StringIO()
    games = [
        [benchmark.Game(score, False, -1) for score in (80, 20, passive)] for passive in (50, 60, 70, 80)
    ]
    days = [benchmark.Trial(1, day, tuple(one), benchmark.YARDSTICK_PLAYERS) for day, one in enumerate(games)]
    log.write_bytes(msgspec.json.Encoder().encode_lines(days))
    call_command("benchmark_daily", yardsticks=True, days=3, log=log, stdout=StringIO())
    with pytest.raises(CommandError, match="under 85%"):
        call_command("benchmark_daily", yardsticks=True, days=4, log=log, stdout=out)
    assert (
        "| always-ordago | 20.0 | 20.0 | 0% | 100% |\n| passive | 65.0 | 65.0 | 0% | 75% |" in out.getvalue()
    )


def test_a_review_leads_to_the_result_after_its_table_has_closed(host, clock, browser_of):
    attempt = finish(host)
    clock.set("2020-06-02T12:00Z")
    start(host)
    page = browser_of(host).get(f"/matches/{attempt.match_id}/").text
    assert (f'href="{attempt.get_absolute_url()}"' in page, "Back to the table" in page) == (True, False)


def test_todays_page_leads_to_unfinished_attempts_and_then_to_unfinished_practice(host, clock, browser_of):
    attempt = start(host)
    clock.set("2020-06-02T12:00Z")
    practice = start(host, practising=SUNDAY)
    page = browser_of(host).get("/daily/").text
    assert re.findall(r'href="([^"]+)" data-test="daily-unfinished">.*</svg>(.*)</a>', page) == [
        (attempt.get_absolute_url(), "Unfinished: 1 June 2020"),
        (practice.get_absolute_url(), "Unfinished: 31 May 2020 · Practice"),
    ]
