import pytest
from playwright.sync_api import expect

from tests.browser import pushes
from tests.browser.test_everyone_can_play import check_in_every_language
from tests.notifications.conftest import server_in, service, site  # noqa: F401
from tests.notifications.test_real_server import column, jobs_of
from tests.waiting import wait_until

pytestmark = pytest.mark.sweep

SMALLEST = {"width": 320, "height": 568}


@pytest.fixture(scope="module")
def chromium_flags():
    return pushes.CHROMIUM_FLAGS


def found_club(visitor):
    visitor.page.fill("[name=club_name]", "Los del fondo")
    visitor.page.fill("[name=name]", "Ane")
    visitor.page.keyboard.press("Enter")
    visitor.page.wait_for_url("**/c/**")
    return visitor.page.url


def turn_on(visitor, phone):
    pushes.subscribe_as(visitor, phone)
    visitor.page.goto(f"{visitor.origin}/profile/")
    visitor.hook("notifications").click()
    visitor.hook("turn-on").click()
    expect(visitor.page.get_by_role("alert")).to_have_text("Choose at least one thing to be told about.")
    visitor.page.get_by_label("Someone opens a table").check()
    visitor.hook("turn-on").click()
    expect(visitor.hook("device")).to_contain_text("This device")
    expect(visitor.hook("turn-on")).to_be_hidden()


def test_a_member_turns_them_on_and_is_shown_a_table_only_when_away_from_the_club(visit, site, service):  # noqa: F811
    phone = service.phone()
    ane = visit(f"{site.url}/clubs/", **pushes.ALLOWED)
    club = found_club(ane)
    turn_on(ane, phone)
    jon = visit(club)
    jon.page.fill("[name=name]", "Jon")
    jon.page.keyboard.press("Enter")

    jon.page.wait_for_selector(".club-header")

    for address, posts in ((club, 0), (site.url, 1)):
        ane.page.goto(address)
        wait_until(lambda posts=posts: any(column(site, "page", "notifications_subscriber")) != posts)
        jon.page.goto(club)
        jon.page.locator("form[action$='/tables/'] button").first.click()
        jon.page.wait_for_url("**/r/**")
        wait_until(lambda: not {"tell-news", "send-notifications"} & set(jobs_of(site)))
        assert phone.posts == posts

    path, body = club.removeprefix(site.url), "Jon has opened a table. 3 seats are free."
    assert pushes.deliver(ane, phone.messages[0]) == [{"title": "Los del fondo", "body": body, "data": path}]
    assert (pushes.tap(ane), pushes.shown(ane)) == (club, [])


def test_the_page_fits_and_says_what_is_in_the_way(visit, site, service):  # noqa: F811
    subscriber = visit(site.url, viewport=SMALLEST, **pushes.ALLOWED)
    turn_on(subscriber, service.phone())
    # Or the worker, which renews it in each language, would ask the browser's own push service.
    subscriber.page.context.clear_cookies(name="mus_device")
    check_in_every_language(subscriber, "with a device")
    subscriber.hook("turn-off").click()
    expect(subscriber.hook("turn-on")).to_be_visible()

    refusing = visit(f"{site.url}/notifications/?kind=tables", permissions=[])
    refusing.hook("turn-on").click()
    expect(refusing.page.get_by_role("alert")).to_contain_text("has not allowed notifications")

    iphone = visit(site.url, viewport=SMALLEST, has_touch=True)
    iphone.page.add_init_script("delete window.PushManager; navigator.standalone = false")
    iphone.page.goto(f"{site.url}/notifications/")
    expect(iphone.hook("iphone-note")).to_contain_text("iOS 16.4")
    expect(iphone.hook("turn-on")).to_be_hidden()
    check_in_every_language(iphone, "on an iPhone")
    iphone.hook("iphone-note").get_by_role("link").click()
    iphone.page.wait_for_url("**/calendar/")
