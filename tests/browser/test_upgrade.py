"""A browser uses the release that brought clubs. This version then takes over, at the same address."""

import json
import sys
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from tests import released
from tests.backends import Postgres, free_port
from tests.browser.scorer import Scorer
from tests.browser.test_daily import NOON_ZONE
from tests.browser.visitor import play_to_the_end
from tests.server import Server

pytestmark = pytest.mark.services

FOUR = {"a1": "Ane", "a2": "Jon", "b1": "Nerea", "b2": "Iker"}
PAIRS = "Ane y Jon\nNerea y Iker\nMaite y Koldo\nAmaia y Unai"
#: As if the release had been stopped before it had worked out the daily game's figures.
INTERRUPT_JOBS = """
import json, games
from games.jobs.models import Job
from rooms.daily import analysis
from rooms.daily.models import Attempt, Day
Attempt.objects.update(score=None)
Day.objects.update(par=None)
analysis.ask_for_par(Day.objects.get())
analysis.ask_for_score(Attempt.objects.get().match_id)
print(json.dumps([games.__file__, sorted(Job.objects.filter(key__startswith="daily").values_list("work"))]))
"""


@pytest.fixture(params=["sqlite", "postgres"])
def storage(request):
    if request.param == "sqlite":
        yield {}
        return
    with Postgres() as postgres:
        yield {"DATABASE_URL": postgres.new_database()}


def save_result(visitor, games_a, games_b):
    visitor.page.fill("[name=games_a]", str(games_a))
    visitor.page.fill("[name=games_b]", str(games_b))
    with visitor.page.expect_navigation():
        visitor.hook("save-result").click()


def found_club(ane):
    page = ane.page
    page.goto(f"{ane.origin}/clubs/")
    page.fill("[name=club_name]", "Los del jueves")
    page.fill("[name=name]", "Ane")
    ane.hook("create-club").click()
    page.wait_for_url("**/c/*/")
    club = page.url
    for name in ("Jon", "Nerea", "Iker"):
        page.goto(f"{club}members/")
        page.fill("[name=new_name]", name)
        with page.expect_navigation():
            page.keyboard.press("Enter")
    page.goto(f"{club}results/new/")
    for slot, name in FOUR.items():
        page.select_option(f"[name={slot}]", label=name)
    save_result(ane, 1, 2)
    return club


def start_league(ane):
    page = ane.page
    page.goto(f"{ane.origin}/tournaments/")
    page.fill("[name=tournament_name]", "San Fermín")
    ane.choose(format="league")
    ane.hook("create-tournament").click()
    page.fill("[name=pairs]", PAIRS)
    with page.expect_navigation():
        ane.hook("add-pairs").click()
    # A release may enter a plain list without showing it.
    if ane.hook("preview").count():
        with page.expect_navigation():
            ane.hook("preview").locator("[data-test=confirm]").click()
    with page.expect_navigation():
        ane.hook("draw").click()
    return urljoin(page.url, ".")


def enter_results(ane, organiser_page, count):
    for _ in range(count):
        ane.page.goto(organiser_page)
        ane.page.locator("[data-fixture=open] [data-test=add-result]").first.click()
        save_result(ane, 2, 1)


def rows(ane, address, selector):
    ane.page.goto(address)
    return [row.split() for row in ane.page.locator(selector).all_inner_texts()]


def tables(ane, club, organiser_page):
    ranking = rows(ane, club, "[data-test=ranking] [data-member]")
    return ranking, rows(ane, organiser_page, "[data-test=standings] [data-pair]")


def test_a_club_a_tournament_a_daily_game_its_jobs_and_a_score_go_on(
    storage, tmp_path, tmp_path_factory, visit
):
    folder = released.unpack(released.COMMITS[1], tmp_path_factory.mktemp("released"))
    command = [sys.executable, "-m", "tests.seeded_server"]
    with Server(tmp_path, command, free_port(), PYTHONPATH=str(folder), **storage) as old:
        ane = visit(old.url, timezone_id=NOON_ZONE)
        club, organiser_page = found_club(ane), start_league(ane)
        enter_results(ane, organiser_page, 3)
        before = tables(ane, club, organiser_page)

        ane.page.goto(f"{old.url}/daily/")
        ane.hook("play-daily").click()
        play_to_the_end([ane])
        ane.page.goto(f"{old.url}/daily/")
        outcome = ane.page.locator("#outcome").inner_text()

        ane.page.goto(f"{old.url}/score/")
        scorer = Scorer(ane.page)
        scorer.win_by_ordago(1)
        scorer.tap("#next-game")
        scorer.add(0, 5, 2)
        scorer.shows([7, 0], games=[0, 1])
        ane.page.goto("about:blank")
    program, jobs = json.loads(old.run("shell", "--no-imports", "--command", INTERRUPT_JOBS).stdout)
    assert program.startswith(str(folder))
    assert jobs == [["rooms.daily.analysis.finding_par"], ["rooms.daily.analysis.scoring"]]
    assert list(map(len, before)) == [4, 4]

    with Server(tmp_path, port=old.port, **storage) as new:
        assert tables(ane, club, organiser_page) == before
        expect(ane.page.locator("[data-fixture=done]")).to_have_count(3)
        enter_results(ane, organiser_page, 3)
        ane.page.goto(organiser_page)
        expect(ane.page.locator("[data-fixture=done]")).to_have_count(6)

        ane.page.goto(f"{new.url}/daily/")
        expect(ane.page.locator("#outcome")).to_have_text(outcome)
        expect(ane.hook("daily-par")).to_be_visible(timeout=120_000)
        expect(ane.hook("daily-score")).to_be_visible(timeout=120_000)

        ane.page.goto(f"{new.url}/score/")
        scorer.shows([7, 0], games=[0, 1])
        scorer.undo()
        scorer.shows([5, 0], games=[0, 1])
        ane.page.goto("about:blank")
    assert "Traceback" not in new.log.read_text()
