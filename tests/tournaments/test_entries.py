import re

import pytest
from django.test import Client

from rooms.tournaments.formats import contest as contests
from rooms.tournaments.models import Entrant
from tests.tournaments.desk import problem, say_yes, soup, words

pytestmark = pytest.mark.django_db


def entries(desk):
    return [words_.get_text() for words_ in soup(desk.get("pairs/")).select("[data-entry] a")]


def sign_up(desk, name, partner=""):
    browser = Client()
    desk.do("enter/", "enter", browser, name=name, partner=partner)
    return browser


def pair_link(desk, browser):
    return soup(desk.get(by=browser)).select_one("[data-test=pair-link]")["value"]


@pytest.fixture
def desk(desk_for):
    return desk_for(pairs=0)


def test_one_partner_signs_up_and_invites_the_other(desk):
    ane, jon = sign_up(desk, " Ane "), Client()
    assert "You need a partner" in words(desk.get(by=ane))
    link = pair_link(desk, ane)
    assert "Ane invites you" in words(jon.get(link))
    for _tap in range(2):
        assert jon.post(link, {"name": "Jon"}).url == desk.url
        desk.do("enter/", "enter", ane, name="ane")
    assert entries(desk) == ["Ane and Jon"]
    assert "You are in" in words(jon.get("/"))
    assert "already has its two players" in problem(Client().post(link, {"name": "Iker"}))


def test_no_pair_enters_twice_and_no_browser(desk):
    ane = sign_up(desk, "Ane", "Begoña")
    refused = desk.post("enter/", "enter", Client(), name="BEGOÑÁ", partner="ane")
    assert "Ane and Begoña are already entered" in problem(refused)
    assert soup(refused).select_one("[name=name]")["value"] == "BEGOÑÁ"
    assert "already in this tournament, as Ane" in problem(desk.post("enter/", "enter", ane, name="Other"))
    desk.paste(1)
    rival = Entrant.objects.get(name="A1")
    assert "as Ane" in problem(ane.post(rival.get_absolute_url(), {"entrant": rival.pk}))
    assert entries(desk) == ["Ane and Begoña", "A1 and B1"]


def test_a_link_opens_only_its_own_pair(desk):
    desk.paste(2)
    own, other = Entrant.objects.filter(name__in=("A1", "A2")).order_by("pk")
    assert Client().post(own.get_absolute_url(), {"entrant": other.pk}).status_code == 404


def test_the_draw_names_whoever_has_no_partner(desk):
    desk.paste(3)
    sign_up(desk, "Ane")
    assert "Still without a partner: Ane." in problem(desk.post("organise/", "draw"))
    sign_up(desk, "Jon")
    desk.do("organise/", "draw-partners")
    desk.do("organise/", "draw")
    assert "Ane and Jon" in entries(desk)
    assert "Entries are closed" in problem(desk.post("enter/", "enter", Client(), name="Late"))


def test_single_players_get_partners_by_lot_and_their_links_outlast_it(desk_for):
    desk = desk_for(pairs=0, sign_up="singles")
    ane = sign_up(desk, "Ane", "Ignored")
    desk.enter_list("1. Jon\n2. Iker\n3. Nerea\n4. Unai", singles="")
    links = [one.get_absolute_url() for one in Entrant.objects.all()]
    assert "odd number of players are without a partner: 5" in problem(desk.post("organise/", "draw"))
    sign_up(desk, "Maite")
    desk.do("organise/", "draw")
    assert [name.count(" and ") for name in entries(desk)] == [1, 1, 1]
    assert all(len(soup(Client().get(link)).select("[data-test=take-name]")) == 2 for link in links)
    assert "You play" in words(desk.get(by=ane))


def test_leaving_before_the_draw_keeps_a_partner_who_is_there(desk):
    ane, iker = sign_up(desk, "Ane", "Jon"), sign_up(desk, "Iker", "Unai")
    pair = Entrant.objects.get(name="Jon").pair_id
    jon = desk.sit(pair, 1)
    desk.do(f"pairs/{pair}/", "leave", ane)
    desk.do(f"pairs/{pair}/", "leave", iker)
    assert entries(desk) == ["Jon"]
    assert "You need a partner" in words(desk.get(by=jon))


def test_there_is_room_for_128_pairs_and_no_more(desk):
    desk.paste(128)
    assert "up to 128 pairs" in problem(desk.post("enter/", "enter", Client(), name="Ane"))
    assert "up to 128 pairs" in problem(desk.confirm(desk.preview("Ane y Jon")))
    assert Entrant.objects.count() == 256


def test_removing_all_spares_whoever_entered_since_the_page_was_shown(desk):
    desk.paste(2)
    last = soup(desk.get("organise/")).select_one("[name=last]")["value"]
    sign_up(desk, "Ane", "Jon")
    desk.do("organise/", "remove-all", last=last)
    assert entries(desk) == ["Ane and Jon"]


def test_a_late_entry_is_drawn_in_until_the_second_round(desk_for):
    desk = desk_for("knockout", 6)
    desk.paste(1, first=7)
    assert any("Late entry: A7 and B7" in line for line in desk.log)
    while desk.open[0].round == 1:
        desk.win(desk.open[0])
    desk.win(desk.open[0])
    assert "second round has begun" in problem(desk.confirm(desk.preview("Ane y Jon")))
    assert len(entries(desk)) == len(desk.contest.entries) == 7


def test_whoever_a_substitute_replaces_loses_the_pair_until_they_come_back(desk_for):
    desk = desk_for()
    fixture = desk.open[0]
    going = desk.entrants(fixture.a)[0]
    browser, page = desk.sit(fixture.a), f"pairs/{fixture.a}/"
    assert desk.post(page, "rename", browser, entrant=going.pk, name="Ringer").status_code == 403
    desk.do(page, "substitute", entrant=going.pk, name="Maite")
    assert f"Maite takes the place of {going.name}" in desk.log[-1]
    assert browser.get(going.get_absolute_url()).status_code == 404
    assert desk.send(fixture, 3, 0, browser).status_code == 403
    desk.do(page, "substitute", entrant=Entrant.objects.get(name="Maite").pk, name=going.name)
    assert desk.send(fixture, 3, 0, browser).status_code == 302


def test_results_keep_the_names_of_those_who_played_them(desk_for):
    desk = desk_for()
    pair = Entrant.objects.get(name="A1").pair_id
    first, second, third = (one for one in desk.contest.fixtures if pair in (one.a, one.b))

    def swap(going, coming):
        desk.do(f"pairs/{pair}/", "substitute", entrant=Entrant.objects.get(name=going).pk, name=coming)

    def lineups(text):
        return re.findall(r"A1 and B1|B1 and Maite", text)

    desk.win(first)
    swap("A1", "Maite")
    desk.win(second)
    desk.send(desk.fixture(first), 1, 3)
    assert lineups(words(desk.get("matches/"))) == ["A1 and B1", "B1 and Maite", "B1 and Maite"]
    swap("Maite", "A1")
    desk.win(third)
    assert lineups(desk.get("results.csv").text) == ["A1 and B1", "B1 and Maite", "A1 and B1"]
    entered = " ".join(line for line in desk.log if line.startswith("Result:"))
    assert lineups(entered) == ["A1 and B1", "B1 and Maite", "A1 and B1"]

    desk.do(f"matches/{second.id}/", "clear", seen="3-0-played")
    desk.win(desk.fixture(second))
    assert lineups(desk.get("results.csv").text) == ["A1 and B1"] * 3


def test_a_result_reported_before_a_substitution_is_theirs_who_played_it(desk_for):
    desk = desk_for()
    fixture = desk.open[0]
    played, going = desk.name(fixture.a), desk.entrants(fixture.a)[0]
    desk.send(fixture, 3, 0, desk.sit(fixture.a))
    desk.do(f"pairs/{fixture.a}/", "substitute", entrant=going.pk, name="Maite")
    desk.send(fixture, 3, 0, desk.sit(fixture.b))
    assert desk.log[-1].startswith(f"Confirmed: {played} 3–0")
    assert desk.get("results.csv").text.count(played) == 1


def test_the_log_outlasts_a_substitute_who_goes_while_the_draw_is_undone(desk_for):
    desk = desk_for()
    fixture = desk.open[0]
    played, page = desk.name(fixture.a), f"pairs/{fixture.a}/"
    desk.win(fixture)
    desk.do(f"matches/{fixture.id}/", "clear", seen="3-0-played")
    desk.do(page, "substitute", entrant=desk.entrants(fixture.a)[0].pk, name="Maite")
    desk.do("organise/", "undo-draw", undone=0)
    desk.do(page, "substitute", entrant=Entrant.objects.get(name="Maite").pk, name="Jon")
    assert sum(played in line for line in desk.log) == 2


def test_a_pairs_link_brings_a_name_to_a_new_browser_and_the_log_says_so(desk_for):
    desk = desk_for()
    fixture = desk.open[0]
    old, new = desk.sit(fixture.a), desk.sit(fixture.a)
    assert "now plays from another browser" in desk.log[-1]
    assert [desk.send(fixture, 3, 0, one).status_code for one in (old, new)] == [403, 302]


@pytest.mark.parametrize(("then", "cause"), [("singles", "drawn by lot"), ("closed", "Entries are closed")])
def test_a_single_player_cannot_choose_a_partner_even_once_entries_are_closed(desk_for, then, cause):
    desk = desk_for(pairs=0, sign_up="singles")
    browser, ane = sign_up(desk, "Ane"), Entrant.objects.get()
    desk.do("settings/", "options", sign_up=then)
    assert not soup(desk.get(by=browser)).select("[data-test=pair-link]")
    assert cause in problem(desk.post(f"pairs/{ane.pair_id}/", "add-partner", browser, name="Jon"))
    assert cause in problem(Client().post(ane.get_absolute_url(), {"name": "Jon"}))
    desk.do(f"pairs/{ane.pair_id}/", "add-partner", name="Jon")
    assert entries(desk) == ["Ane and Jon"]


def test_leaving_never_takes_along_a_partner_who_came_by_lot(desk_for):
    desk = desk_for(pairs=0, sign_up="singles")
    ane = sign_up(desk, "Ane")
    desk.enter_list("Jon", singles="")
    desk.do("organise/", "draw-partners")
    desk.do(f"pairs/{Entrant.objects.get(name='Ane').pair_id}/", "leave", ane)
    assert entries(desk) == ["Jon"]


def test_after_the_draw_whoever_lacks_their_link_learns_how_to_get_it(desk_for):
    desk = desk_for(venue="online")
    assert "Ask your partner or the organiser" in words(desk.get(by=Client()))
    pair = desk.open[0].a
    first = desk.sit(pair)
    assert pair_link(desk, first).endswith(desk.entrants(pair)[0].get_absolute_url())
    desk.sit(pair, 1)
    assert not soup(desk.get(by=first)).select("[data-test=pair-link]")


def test_a_late_entry_in_lives_is_asked_about_once_whatever_id_the_pair_is_given(desk_for):
    desk = desk_for("lives", 8)
    for fixture in desk.open:
        desk.win(fixture)
    contest, second_round = desk.contest, tuple(desk.open)
    # PostgreSQL does not give the same id again after the question has rolled the entry back.
    for pair in range(10**6, 10**6 + 20):
        assert contests.changes(contest, contests.enter_late(contest, pair)).dropped == second_round
    say_yes(desk.browser, desk.confirm(desk.preview("Ane y Jon")))
    assert len(desk.contest.entries) == 9
    assert desk.log[-1].startswith("New pairings: Round 2.")


def test_partners_do_not_follow_the_order_of_the_list(desk_for):
    desk, names = desk_for(pairs=0, sign_up="singles"), [f"P{number}" for number in range(40)]
    desk.enter_list("\n".join(names), singles="")
    desk.do("organise/", "draw-partners")
    gaps = [[names.index(name) for name in pair.split(" and ")] for pair in entries(desk)]
    assert len(gaps) == 20
    assert any(second - first > 1 for first, second in gaps)
