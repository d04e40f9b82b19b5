"""Notifications in a browser. Only its link to its push service is replaced, by the tests' own."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.test_everyone_can_play import check_in_every_language
from tests.notifications.conftest import server_in, service  # noqa: F401
from tests.notifications.test_real_server import column, jobs_of, until

pytestmark = pytest.mark.sweep

SMALLEST = {"width": 320, "height": 568}
_SUBSCRIBE_TO = """({ endpoint, ...keys }) => {
  const unsubscribe = async () => localStorage.removeItem("pushed");
  const subscription = { endpoint, toJSON: () => ({ endpoint, keys }), unsubscribe };
  PushManager.prototype.getSubscription = async () => (localStorage.pushed ? subscription : null);
  PushManager.prototype.subscribe = async () => (localStorage.pushed = "yes") && subscription;
}"""
_SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
  .map(({ title, body, data }) => ({ title, body, data }))"""
_TAP = """async () => {
  const [notification] = await registration.getNotifications();
  return new Promise((resolve) => {
    clients.openWindow = resolve;
    const tap = new NotificationEvent("notificationclick", { notification });
    dispatchEvent(Object.assign(tap, { waitUntil() {} }));
  });
}"""


@pytest.fixture(scope="module")
def chromium_flags():
    """This one brings the whole browser, since the shell has no notifications."""
    return ["--use-fake-device-for-media-stream"]


@pytest.fixture
def site(server_in, tmp_path):  # noqa: F811
    with server_in(tmp_path) as server:
        yield server
    assert "Traceback" not in server.log.read_text()


def found_club(visitor):
    visitor.page.fill("[name=club_name]", "Los del fondo")
    visitor.page.fill("[name=name]", "Ane")
    visitor.page.keyboard.press("Enter")
    visitor.page.wait_for_url("**/c/**")
    return visitor.page.url


def turn_on(visitor, phone):
    visitor.page.add_init_script(f"({_SUBSCRIBE_TO})({json.dumps(phone.subscription)})")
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
    ane = visit(f"{site.url}/clubs/", service_workers="allow", permissions=["notifications"])
    club = found_club(ane)
    turn_on(ane, phone)
    jon = visit(club)
    jon.page.fill("[name=name]", "Jon")
    jon.page.keyboard.press("Enter")

    jon.page.wait_for_selector(".club-header")

    for address, posts in ((club, 0), (site.url, 1)):
        ane.page.goto(address)
        until(lambda posts=posts: any(column(site, "page", "notifications_subscriber")) != posts)
        jon.page.goto(club)
        jon.page.locator("form[action$='/tables/'] button").first.click()
        jon.page.wait_for_url("**/r/**")
        until(lambda: not {"tell-news", "send-notifications"} & set(jobs_of(site)))
        assert phone.posts == posts

    devtools, registered = ane.page.context.new_cdp_session(ane.page), []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda event: registered.extend(event["registrations"])
    )
    devtools.send("ServiceWorker.enable")
    until(lambda: ane.page.evaluate("true") and registered)
    push = {
        "origin": site.url,
        "registrationId": registered[0]["registrationId"],
        "data": json.dumps(phone.messages[0]),
    }
    devtools.send("ServiceWorker.deliverPushMessage", push)
    until(lambda: ane.page.evaluate(_SHOWN))
    path, body = club.removeprefix(site.url), "Jon has opened a table. 3 seats are free."
    assert ane.page.evaluate(_SHOWN) == [{"title": "Los del fondo", "body": body, "data": path}]

    # No test can tap the system's own notice, and only a real tap may open a window.
    opened = ane.page.context.service_workers[0].evaluate(_TAP)
    assert (opened, ane.page.evaluate(_SHOWN)) == (club, [])


def test_the_page_fits_and_says_what_is_in_the_way(visit, site, service):  # noqa: F811
    subscriber = visit(site.url, service_workers="allow", permissions=["notifications"], viewport=SMALLEST)
    turn_on(subscriber, service.phone())
    # Or the worker, installed again for each language, would ask the browser's own push service.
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
