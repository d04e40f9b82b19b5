"""A club lets its people back in."""

import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.test_clubs import found, join

pytestmark = pytest.mark.sweep


def pass_three_days(server):
    [path] = server.data_dir.glob("*.sqlite3")
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE clubs_claim SET due_at = datetime(due_at, '-3 days')")


def test_the_only_admin_loses_her_phone_and_then_lets_a_member_back_in(visit, server):
    lost = found(visit, server)
    club = lost.page.url
    jon, nerea = (join(visit, club, name) for name in ("Jon", "Nerea"))
    expect(lost.hook("second-admin")).to_be_visible()
    lost.page.goto("about:blank")

    ane = visit(club)
    ane.page.fill("[name=name]", "Ane")
    ane.hook("join-club").click()
    ane.hook("claim").click()
    # The page that says that the name is taken has status 400.
    ane.errors[:] = [error for error in ane.errors if "400" not in error]
    expect(ane.hook("members-can-approve")).to_contain_text("three days")
    for member in (jon, nerea):
        expect(member.hook("club-claim")).to_contain_text(ane.hook("claim-number").inner_text())
        assert member.barriers() == []
        member.hook("approve").click()
        expect(member.hook("club-claim")).to_contain_text("Approved by: Jon")
        member.page.goto("about:blank")
    expect(ane.hook("takes-effect")).to_contain_text("2 days")
    pass_three_days(server)
    expect(ane.hook("access-record")).to_contain_text("Members approved a request to be Ane")

    ane.hook("second-admin").get_by_role("link").click()
    ane.page.select_option("[name=member]", label="Nerea")
    ane.hook("name-second-admin").click()
    ane.hook("members").get_by_role("link", name="Jon").click()
    ane.hook("make-member-link").click()
    link = ane.hook("member-link").inner_text()
    ane.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    ane.page.get_by_role("button", name="Copy").click()
    expect(ane.page.get_by_text("Link copied")).to_be_visible()
    assert (ane.page.evaluate("navigator.clipboard.readText()"), ane.barriers()) == (link, [])
    assert ane.clipped() == []

    new_phone = visit(server.url)
    field = new_phone.page.locator("[name=code]:visible")
    field.fill(link)
    field.press("Enter")
    new_phone.hook("confirm").click()
    expect(new_phone.page.get_by_text("You are Jon in this club.")).to_be_visible()
    expect(new_phone.hook("access-record")).to_contain_text("The personal link for Jon was used.")
