from datetime import UTC, datetime

import pytest
from django.test import Client

from rooms.common.refusals import RefusedError
from rooms.tournaments.formats.records import Ending, Result
from rooms.tournaments.services import results
from tests.races import at_once
from tests.tournaments.desk import problem, say_yes, soup, words

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("format", ["league", "groups", "knockout", "lives"])
def test_the_organisers_page_alone_takes_any_format_to_its_podium(desk_for, format):
    desk = desk_for(format, 5)
    while fixture := soup(desk.get("organise/")).select_one("[data-fixture=open]"):
        assert len(fixture.select("[data-pair]")) == 2
        address = fixture.select_one("[data-test=add-result]")["href"]
        assert desk.browser.post(address, {"do": "save", "games_a": 3, "games_b": 1}).status_code == 302
    page = soup(desk.get("organise/"))
    assert len(page.select("[data-test=standings] [data-pair]")) == 5
    assert len(page.select("[data-fixture=done]")) == sum(bool(one.result) for one in desk.contest.fixtures)
    champions = page.select_one("[data-test=podium] .step-1 p").get_text()
    assert f"Champions: {champions}" in desk.log[-1]


def test_one_pair_types_and_only_the_other_confirms(desk):
    fixture = desk.open[0]
    first, partner, rival = desk.sit(fixture.a), desk.sit(fixture.a, 1), desk.sit(fixture.b)
    for browser in (first, first, partner):
        desk.send(fixture, 3, 1, browser)
    assert desk.fixture(fixture).is_open
    assert "waiting for the other pair" in words(desk.get(by=partner))
    assert "The other pair has sent this result" in words(desk.get(by=rival))
    for _tap in range(2):
        assert desk.send(fixture, 3, 1, rival).status_code == 302
    assert desk.fixture(fixture).result == Result(3, 1)
    assert [line.split(":")[0] for line in desk.log[1:]] == ["Reported, to be confirmed", "Confirmed"]
    assert "Only an organiser can correct it" in problem(desk.send(fixture, 1, 3, rival))


def test_confirming_in_an_old_tab_never_confirms_a_score_that_was_not_seen(desk):
    fixture = desk.open[0]
    first, rival = desk.sit(fixture.a), desk.sit(fixture.b)
    desk.send(fixture, 1, 3, first)
    desk.send(fixture, 3, 1, first)
    desk.send(fixture, 1, 3, rival)
    assert desk.fixture(fixture).is_open
    desk.send(fixture, 1, 3, first)
    assert desk.fixture(fixture).result == Result(1, 3)


def test_a_player_acts_only_for_their_own_pair(desk):
    own, other = desk.open[:2]
    before, theirs = desk.contest, desk.entrants(other.a)[0]
    acts = [
        *((f"matches/{other.id}/", do) for do in ("save", "walkover", "both-absent", "clear", "move")),
        *((f"matches/{own.id}/", do) for do in ("both-absent", "clear", "move")),
        *((f"pairs/{other.a}/", do) for do in ("rename", "substitute", "withdraw", "reinstate", "remove")),
        *((f"pairs/{other.a}/", do) for do in ("replace-link", "add-partner")),
        *(("organise/", do) for do in ("draw", "undo-draw", "paste", "remove-all")),
        *(("settings/", do) for do in ("delete", "rename", "add-organiser")),
        *(("rounds/1/", do) for do in ("times", "close")),
        ("settings/terms/", "terms"),
    ]
    fields = {"games_a": 3, "games_b": 0, "winner": other.a, "entrant": theirs.pk, "name": "Ringer"}
    for browser in (desk.sit(own.a), Client()):
        assert {actor: desk.post(*actor, browser, **fields).status_code for actor in acts} == dict.fromkeys(
            acts, 403
        )
        assert theirs.secret not in desk.get(f"pairs/{other.a}/", browser).text
    assert desk.contest == before


@pytest.mark.parametrize(
    ("games", "cause"), [((2, 2), "cannot end level"), (("", 1), "required"), (("3-1", 0), "whole number")]
)
def test_a_score_that_cannot_be_is_refused_and_kept(desk, games, cause):
    response = desk.send(desk.open[0], *games)
    assert cause in problem(response)
    assert soup(response).select_one("[name=games_b]")["value"] == str(games[1])


def test_a_score_that_is_not_the_terms_is_asked_about(desk):
    fixture = desk.open[0]
    question = desk.send(fixture, 2, 1)
    assert "You typed 2–1, but on these terms the winners reach exactly 3" in words(question)
    assert desk.fixture(fixture).is_open
    say_yes(desk.browser, question)
    assert desk.fixture(fixture).result == Result(2, 1)


def test_a_result_from_an_old_tab_replaces_nothing_unseen(desk):
    fixture = desk.open[0]
    desk.win(fixture)
    response = desk.send(fixture, 1, 3)
    assert "has just changed this result" in problem(response)
    assert desk.fixture(fixture).result == Result(3, 0)
    desk.send(fixture, 1, 3, seen=soup(response).select_one("[name=seen]")["value"])
    assert "Corrected from 3–0" in desk.log[-1]


@pytest.mark.django_db(transaction=True)
def test_two_results_sent_at_once_give_one_outcome(desk_for, organiser):
    desk = desk_for("knockout", 4)
    tournament, (first, second) = desk.tournament, desk.open
    desk.win(first)
    answers = at_once(
        *(
            lambda result=result: results.decide(tournament.pk, organiser.pk, second.id, result)
            for result in (Result(3, 0), Result(0, 3))
        )
    )
    assert sorted(isinstance(answer, RefusedError) for answer in answers) == [False, True]
    [final] = desk.open
    assert desk.fixture(second).winner in (final.a, final.b)
    assert sum(line.startswith("Result:") for line in desk.log) == 2


def test_a_correction_says_what_it_would_drop_and_asks_again_if_that_changes(desk_for):
    desk = desk_for("knockout", 4)
    for fixture in desk.open:
        desk.win(fixture)
    semi, [final] = desk.contest.fixtures[0], desk.open
    assert desk.send(semi, 3, 2).status_code == 302
    question = desk.send(desk.fixture(semi), 2, 3)
    assert "Pairings that would go" in words(question)

    desk.win(final)
    question, played = say_yes(desk.browser, question), f"{desk.name(final.a)} 3–0 {desk.name(final.b)}"
    assert f"would no longer count Final {played}" in words(question)
    assert "would no longer be the champions" in words(question)
    assert desk.fixture(final).result

    say_yes(desk.browser, question)
    assert desk.fixture(final) is None
    assert semi.b in (desk.open[0].a, desk.open[0].b)
    assert desk.tournament.finished_at is None
    assert any(f"No longer part of the draw: {played}" in line for line in desk.log)


def test_a_walkover_both_absent_and_taking_a_result_back(desk):
    first, second = desk.open[:2]
    desk.send(first, 3, 2, desk.sit(first.a))
    desk.do(f"matches/{first.id}/", "walkover", winner=first.b)
    desk.do(f"matches/{second.id}/", "both-absent")
    assert desk.fixture(first).result == Result(0, 3, Ending.WALKOVER)
    assert desk.fixture(second).result == Result(0, 0, Ending.BOTH_ABSENT)
    desk.do(f"matches/{first.id}/", "clear", seen="0-3-walkover")
    assert desk.fixture(first).is_open
    assert "to be confirmed" not in words(desk.get("organise/"))


def test_a_pair_withdraws_after_seeing_what_follows_and_the_organiser_can_bring_it_back(desk):
    fixture = desk.open[0]
    desk.win(fixture)
    before, page, player = desk.contest, f"pairs/{fixture.a}/", desk.sit(fixture.a)
    question = desk.post(page, "withdraw", player)
    assert f"3–0 {desk.name(fixture.b)} (Void after a withdrawal)" in words(question)
    say_yes(player, question)
    assert "Your pair has withdrawn" in words(desk.get(by=player))
    desk.agree(page, "reinstate")
    assert desk.contest == before


def test_weekly_deadlines_keep_the_hour_across_summer_time(desk_for):
    desk = desk_for(device_zone="Europe/Madrid")
    desk.do("rounds/1/", "times", deadline="2031-03-23T22:00", every_days="7")
    deadlines = list(desk.tournament.rounds.order_by("number").values_list("deadline", flat=True))
    assert deadlines == [datetime(2031, *when, tzinfo=UTC) for when in ((3, 23, 21), (3, 30, 20), (4, 6, 20))]
    assert "Deadline: 30 March, 22:00" in words(desk.get("matches/", Client()))
    assert soup(desk.get("rounds/2/")).select_one("[name=deadline]")["value"] == "2031-03-30T22:00"
    assert "has not passed" in problem(desk.post("rounds/1/", "close"))
    backwards = desk.post("rounds/1/", "times", starts_at="2031-03-24T10:00", deadline="2031-03-23T10:00")
    assert "cannot come before" in problem(backwards)
    assert "Deadline:" in problem(
        desk.post("rounds/1/", "times", deadline="9999-12-31T23:59", every_days="7")
    )


def test_a_deadline_decides_nothing_by_itself_and_closing_spares_a_reported_match(desk):
    reported, unplayed = desk.open[:2]
    desk.send(reported, 3, 0, desk.sit(reported.a))
    desk.do("rounds/1/", "times", deadline="2020-01-01T00:00")
    assert "Past its deadline" in words(desk.get("organise/"))
    desk.agree("rounds/1/", "close")
    assert desk.fixture(reported).is_open
    assert desk.fixture(unplayed).result.ending is Ending.BOTH_ABSENT


def test_a_player_is_told_whom_they_play_and_where_here_and_at_home(desk):
    fixture = desk.open[1]
    player = desk.sit(fixture.b)
    for table in (2, 9):
        for page in (desk.get(by=player), player.get("/")):
            assert f"You play {desk.name(fixture.a)}" in words(page)
            assert f"Round 1 · Table {table}" in words(page)
        desk.do(f"matches/{fixture.id}/", "move", table="9")


def test_the_scorekeepers_result_finds_its_fixture_once(desk):
    fixture, key = desk.open[0], "ab" * 16
    player, query = desk.sit(fixture.a), f"?games_a=1&games_b=3&key={key}"
    assert desk.do(f"matches/{fixture.id}/", "keep-score", player).url.startswith("/score/#")
    [choice] = soup(player.get("/clubs/send/" + query)).select("[data-test=fixture]")
    assert soup(player.get(choice["href"])).select_one("[name=games_b]")["value"] == "3"
    assert player.get(f"/clubs/sent/{key}/").json() == {"sent": False}
    desk.send(fixture, 1, 3, player, key=key)
    assert player.get(f"/clubs/sent/{key}/").json() == {"sent": True}
    assert player.get("/clubs/send/" + query).url == f"{desk.url}matches/{fixture.id}/"


def test_a_correction_says_that_a_pairing_which_would_go_has_been_reported(desk_for):
    desk = desk_for("knockout", 4)
    for fixture in desk.open:
        desk.win(fixture)
    [final] = desk.open
    desk.send(final, 3, 2, desk.sit(final.a))
    assert "(3–2, to be confirmed)" in words(desk.send(desk.contest.fixtures[0], 0, 3))


def test_a_match_that_is_put_off_gives_way_to_the_one_that_is_now_next(desk):
    fixture = desk.open[0]
    player = desk.sit(fixture.a)
    desk.do("rounds/1/", "times", starts_at="2031-03-03T20:00", every_days="7")
    for day, number in ((9, 1), (11, 2)):
        desk.do(f"matches/{fixture.id}/", "move", starts_at=f"2031-03-{day:02}T20:00")
        assert f"Round {number}" in words(desk.get(by=player), "[data-test=next]")


@pytest.mark.parametrize("odd", ["\0", "9" * 30, None])
def test_odd_or_missing_fields_get_an_answer_and_decide_nothing(desk, odd):
    fixture, names = desk.open[0], "secret name entrant winner games_a games_b key seen agreed table undone"
    names += " last starts_at deadline every_days grace_minutes time_zone tournament_name line first second"
    fields = dict.fromkeys(names.split(), odd) if odd else {}
    actions = {
        f"pairs/{fixture.a}/": "replace-link rename substitute add-partner withdraw",
        f"matches/{fixture.id}/": "save walkover move keep-score",
        "rounds/1/": "times close",
        "organise/": "add paste undo-draw remove-all",
        "settings/": "rename options replace-link",
    }
    before = desk.contest
    for page, some in actions.items():
        for do in some.split():
            assert desk.post(page, do, **fields).status_code in (200, 302, 400, 404), (page, do)
    assert "Which match is it?" in words(desk.browser.get("/clubs/send/", fields))
    assert desk.contest == before
