"""People who change browser, or have had none, end up in their own place at the table."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_clubs import found, join
from tests.browser.visitor import gather

pytestmark = pytest.mark.sweep


def test_a_listed_member_and_a_new_phone_both_play_for_the_ranking(visit, server):
    ane = found(visit, server)
    link = ane.page.url
    jon, nerea = (join(visit, link, name) for name in ("Jon", "Nerea"))
    ane.page.goto(link + "members/")
    ane.page.fill("[name=new_name]", "Amama")
    ane.page.keyboard.press("Enter")
    ane.page.get_by_role("link", name="Amama").wait_for()
    ane.page.goto(link)
    ane.hook("open-table").click()
    for one in (jon, nerea):
        one.hook("sit").click()
        one.page.wait_for_url("**/r/**")

    amama = visit(ane.page.url)
    amama.page.fill("[name=name]", "amama")
    amama.hook("join").click()
    amama.hook("club-names").locator("summary").click()
    assert (amama.barriers(), amama.clipped()) == ([], [])
    amama.hook("take-name").click()
    expect(amama.hook("asking")).to_contain_text("Amama")
    nerea.hook("approve").click()
    expect(amama.hook("patronage")).to_contain_text("The next match counts for the ranking")

    phone = visit(link)
    phone.page.fill("[name=name]", "Jon")
    phone.hook("join-club").click()
    phone.hook("claim").click()
    phone.errors[:] = [error for error in phone.errors if "400" not in error]
    table = ane.page.url
    ane.page.goto(link)
    ane.hook("approve").click()
    expect(jon.page.locator("#watching")).to_contain_text("Your place has passed to your other browser")
    phone.hook("ranking").wait_for()
    for one in (ane, phone):
        one.page.goto(table)
    expect(phone.page.locator("#seating")).to_contain_text("Jon")

    # By the table's link this time, with the admin answering at the table.
    tablet = visit(table)
    tablet.hook("claim").filter(has_text="Nerea").click()
    ane.hook("name-question").locator("[data-test=approve]").click()
    expect(nerea.page.locator("#watching")).to_contain_text("Your place has passed to your other browser")
    expect(ane.page.locator("#seating")).not_to_contain_text("(2)")
    expect(ane.hook("patronage")).to_contain_text("The next match counts for the ranking")
    ane.hook("start").click()
    expect(phone.page.locator("[data-card]")).to_have_count(4)
    expect(jon.page.locator("[data-card]")).to_have_count(0)


def test_someone_in_the_queue_changes_browser_and_is_seated_in_the_new_one(visit, server):
    host, *_, last = gather(visit, server, ["Ane", "Jon", "Nerea", "Iker"])
    old = visit(host.page.url)
    old.page.fill("[name=name]", "Leire")
    old.hook("wait").click()
    expect(host.page.locator("#queue")).to_contain_text("Leire")

    new = visit(host.page.url)
    new.page.get_by_role("button", name="I am Leire").click()
    host.hook("approve").click()
    expect(old.page.locator("#watching")).to_contain_text("Your place has passed to your other browser")
    last.page.locator("#leave-form").evaluate("form => form.submit()")
    expect(host.page.locator("#seating")).to_contain_text("Leire")
    host.hook("start").click()
    expect(new.page.locator("[data-card]")).to_have_count(4)
    expect(old.page.locator("[data-card]")).to_have_count(0)
