import pytest
from playwright.sync_api import expect

from tests.browser.test_clubs import LONGEST, found, join
from tests.browser.test_tournaments import type_result

pytestmark = pytest.mark.sweep


def is_usable(person):
    return (person.clipped(), person.barriers()) == ([], [])


def test_a_club_enters_its_tournament_with_no_typing_and_no_link(visit, server):
    ane = found(visit, server)
    club = ane.page.url
    jon, nerea = (join(visit, club, name) for name in ("Jon", "Nerea"))
    for name in ("Amama", "Aitona", LONGEST):
        ane.page.goto(club + "members/")
        ane.page.fill("[name=new_name]", name)
        ane.page.press("[name=new_name]", "Enter")
        expect(ane.page.get_by_role("link", name=name)).to_be_visible()
    ane.page.goto(club)
    ane.hook("happening").click()
    ane.page.fill("[name=tournament_name]", "San Fermín")
    ane.choose(format="league", length="game")
    ane.hook("create-tournament").click()
    for name in ("Amama", LONGEST):
        ane.page.get_by_label(name).check()
    assert is_usable(ane)
    # The list holds still while a tick has the focus.
    ane.page.get_by_label(LONGEST).blur()

    jon.page.goto(club)
    assert is_usable(jon)
    jon.hook("im-in").click()
    expect(jon.hook("next")).to_contain_text("You need a partner")
    # The organiser's page follows, and keeps its ticks.
    expect(ane.page.get_by_label("Jon")).to_have_count(0, timeout=15_000)
    ane.hook("enter-as-pair").click()
    nerea.page.goto(jon.page.url)
    assert is_usable(nerea)
    nerea.hook("im-in").click()
    nerea.hook("join-up").wait_for()
    assert is_usable(nerea)
    nerea.hook("join-up").click()
    expect(nerea.hook("next")).to_contain_text("You are in")
    ane.hook("enter-all").click()
    ane.hook("draw-partners").click()
    expect(ane.page.locator("[data-entry] [data-test=member]")).to_have_text(["members"] * 3)
    ane.hook("draw").click()
    ane.page.locator("[data-fixture=open]").first.wait_for()

    # Jon loses his phone, and gets his name back in the club.
    ane.page.goto(club + "members/")
    ane.page.get_by_role("link", name="Jon").click()
    ane.hook("make-member-link").click()
    new_phone = visit(ane.hook("member-link").inner_text())
    new_phone.hook("confirm").click()
    new_phone.hook("entered").wait_for()
    jon.page.goto(server.url)
    expect(jon.hook("tournament")).to_have_count(0)
    new_phone.page.goto(server.url)
    expect(new_phone.hook("tournament")).to_contain_text("You play")
    new_phone.hook("tournament").click()
    new_phone.hook("add-result").click()
    type_result(new_phone, 1, 0)
    new_phone.hook("next").wait_for()
    ane.page.goto(new_phone.page.url.split("matches/")[0] + "log/")
    expect(ane.hook("journal")).to_contain_text("Reported, to be confirmed")
