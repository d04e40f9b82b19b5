"""Chromium, with features taken away or made to behave as WebKit's do."""

import pytest
from playwright.sync_api import expect

from tests.browser import ios_15
from tests.browser.visitor import DEALS_FOR_EVERY_PHASE, delay_first, each_phase, gather, let_through

pytestmark = pytest.mark.sweep

#: The first iPhone SE, the 6s, the 7 Plus and the iPad Air 2, upright and on their sides.
IOS_15_SCREENS = [(320, 454), (320, 548), (375, 553), (414, 622), (667, 331), (768, 954), (1024, 748)]
_BOXES = """async () => {
  for (const _ of "12") await new Promise(requestAnimationFrame);
  return [...document.querySelectorAll("#table :is(.card, .score, [data-call], .ledger li, .name)")]
    .map((one) => one.getBoundingClientRect())
    .flatMap(({ x, y, width, height }) => (width ? [x, y, width, height] : []));
}"""
# As WebKit's: the page's first lock is granted only within a tap.
_WAKE_LOCK = """{
  let tapping = false, allowed = false;
  window.locks = { refused: 0, released: 0, held: new Set() };
  addEventListener("pointerup", () => { tapping = true; setTimeout(() => (tapping = false)); }, true);
  navigator.wakeLock.request = async () => {
    if (!(allowed ||= tapping)) throw (locks.refused++, new DOMException("", "NotAllowedError"));
    const lock = new EventTarget();
    lock.release = async () =>
      locks.held.delete(lock) && ++locks.released && lock.dispatchEvent(new Event("release"));
    locks.held.add(lock);
    return lock;
  };
}"""


def rewrite_styles(page, change):
    def changed(route):
        route.fulfill(body=change(route.fetch().text()), content_type="text/css")

    page.route("**/*.css", changed)


def tab_on_ios_15(modern):
    page = modern.context.new_page()
    page.add_init_script(ios_15.SCRIPT)
    rewrite_styles(page, ios_15.styles)
    page.goto(modern.url)
    page.wait_for_selector("#table[data-senas]")
    return page


def differences(modern, older, screens):
    """The screens on which some part of the table is more than a pixel from where it should be."""
    found = []
    for width, height in screens:
        for page in (modern, older):
            page.set_viewport_size({"width": width, "height": height})
        expected = modern.evaluate(_BOXES)
        assert len(expected) > 40
        if older.evaluate(_BOXES) != pytest.approx(expected, abs=1):
            found.append((width, height))
    return found


def test_without_container_queries_the_table_is_laid_out_just_the_same(visit, serve):
    player = visit(serve(DEALS=DEALS_FOR_EVERY_PHASE).url)
    player.hook("play-computer").click()
    for table in each_phase(player):
        if table["phase"] in ("mus", "grande", "count", "over"):
            with tab_on_ios_15(player.page) as older:
                assert older.evaluate("getComputedStyle(stage).containerType") == "normal"
                assert differences(player.page, older, IOS_15_SCREENS) == [], table["phase"]


def test_and_so_is_the_guided_game_whose_stage_is_smaller_than_the_window(visit, server):
    pupil = visit(server.url)
    pupil.hook("learn").click()
    pupil.turn()
    assert differences(pupil.page, tab_on_ios_15(pupil.page), IOS_15_SCREENS) == []


def test_on_ios_15_a_tap_that_waits_for_a_save_still_deals(visit, server):
    player = visit("about:blank")
    player.page.add_init_script(ios_15.SCRIPT)
    waiting = delay_first(player.page, "**/preferences/")
    player.page.goto(server.url)
    player.choose(deck="french")
    player.hook("create-room").click()
    let_through(player.page, waiting)
    expect(player.hook("start")).to_be_visible()


def test_a_browser_that_cannot_play_is_told_so_and_offered_no_seat(visit, server):
    [host] = gather(visit, server, ["Ane"])
    expect(host.hook("cannot-play")).to_be_hidden()
    unable = [(visit("about:blank", java_script_enabled=False), "needs-script")]
    for feature in ("dvh", ":has("):
        unable.append((visit("about:blank"), "cannot-play"))
        rewrite_styles(
            unable[-1][0].page, lambda css, name=feature: css.replace(name, f"{name[0]}x{name[1:]}")
        )

    for visitor, notice in unable:
        for url, seats in (
            (server.url, ("play-computer", "create-room", "learn")),
            (host.page.url, ("join",)),
        ):
            visitor.page.goto(url)
            expect(visitor.hook(notice)).to_be_in_viewport(ratio=1)
            assert [(visitor.hook(one).count(), visitor.hook(one).is_visible()) for one in seats] == [
                (1, False)
            ] * len(seats)


def test_a_refused_wake_lock_is_asked_for_again_at_a_tap_and_kept_while_friends_gather(visit, server):
    host = visit(server.url)
    page = host.page
    page.add_init_script(_WAKE_LOCK)
    page.clock.install()
    host.hook("create-room").click()

    def holds(count):
        page.wait_for_function("(count) => locks.held.size === count", arg=count)

    page.wait_for_selector("#room")
    page.wait_for_function("() => locks.refused > 0")
    host.hook("room-code").click()
    holds(1)
    assert page.evaluate("locks.released") == 0
    # The jump also makes the socket reconnect, which soon takes a new lock.
    page.clock.fast_forward("11:00")
    page.wait_for_function("() => locks.released === 1")

    host.hook("start").click()
    host.turn()
    holds(1)
    page.clock.fast_forward("11:00")
    assert page.evaluate("locks.held.size") == 1
    page.evaluate("[...locks.held][0].release()")
    page.locator("#ledger").click()
    holds(1)
