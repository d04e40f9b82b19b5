import json
import re
import shutil
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.browser.scorer import CHICA, GRANDE, JUEGO, PARES, Clubs, Scorer, offer_in
from tests.browser.visitor import delay_first, let_through
from tests.server import Server

pytestmark = pytest.mark.sweep

SIZES = ((320, 568), (390, 844), (844, 390), (568, 320), (1440, 900))

_MISFITS = """() => {
  const box = (one) => one.getBoundingClientRect();
  const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.getElementById("board");
  const visible = (selector) => [...top.querySelectorAll(selector)].filter((one) => box(one).width > 1);
  const mayScroll = top.matches("dialog:not(.pad)");
  const outside = visible("button, a, h2, p, i").filter((one) => {
    const { left, top, right, bottom } = box(one);
    return left < -0.5 || right > innerWidth + 0.5 || (!mayScroll && (top < 0 || bottom > innerHeight + 0.5));
  });
  const small = visible("button, .button").filter((one) => Math.min(box(one).width, box(one).height) < 43.5);
  const tiny = visible("*").filter((one) => parseFloat(getComputedStyle(one).fontSize) < 13);
  const fixed = [document.documentElement, ...(mayScroll ? [] : [top]), ...visible(".cloth, .side")];
  const scrolling = fixed.filter(
    (one) => one.scrollHeight > one.clientHeight + 1 || one.scrollWidth > one.clientWidth + 1,
  );
  return Object.entries({ outside, small, tiny, scrolling }).flatMap(([fault, found]) =>
    found.map((one) => `${fault}: ${one.outerHTML.slice(0, 100)}`));
}"""

_FILL_STORAGE = """() => {
  let filler = "";
  for (let size = 2 ** 23; size >= 1; size /= 2) {
    try {
      localStorage.setItem("filler", filler + "x".repeat(size));
      filler += "x".repeat(size);
    } catch {}
  }
}"""


@pytest.fixture(scope="module")
def site(prepared_data, tmp_path_factory):
    """One server will do, since the scorekeeper stores nothing on it."""
    with Server(shutil.copytree(prepared_data, tmp_path_factory.mktemp("score") / "data")) as server:
        yield server


@pytest.fixture
def visitor(visit, site):
    return visit(f"{site.url}/score/")


@pytest.fixture
def clubs(visitor):
    return Clubs(visitor.page.context)


@pytest.fixture
def scorer(visitor, clubs):
    return Scorer(visitor.page)


def test_piedras_are_drawn_as_amarracos_and_survive_a_reload_with_the_stakes(scorer):
    scorer.add(0, 5, 2, 1, 15)
    scorer.add(1, 35)
    scorer.bet(CHICA, 2, 5, "quiero")
    scorer.page.reload()

    scorer.shows((23, 35))
    us = scorer.page.locator(".side").first
    assert (us.locator(".amarraco").count(), us.locator(".piedra").count()) == (4, 3)
    assert us.locator(".amarraco").first.bounding_box()["width"] > 30
    assert [mark.is_visible() for mark in scorer.page.locator(".inside").all()] == [False, True]
    expect(scorer.page.locator("[data-lance='1']")).to_have_accessible_name("Chica: 7 accepted")
    assert scorer.page.context.cookies() == []


def test_refusals_are_paid_at_once_and_the_count_pays_the_rest(scorer):
    scorer.set_terms(extra_deje=True)
    scorer.bet(GRANDE, 2, 7, (1,))
    scorer.shows((0, 2))
    scorer.bet(PARES, 2, "ordago", (0,))
    scorer.shows((3, 2))
    scorer.bet(JUEGO, 5, "quiero")

    scorer.tap("[data-test=count]")
    scorer.says("#count-title", "Chica · en paso")
    scorer.count(1)
    expect(scorer.page.locator("#count [data-pair='1'] button:visible:enabled")).to_have_count(0)
    scorer.count(0, 4)
    scorer.count(1, 1)
    scorer.shows((7, 9))
    expect(scorer.page.locator("[data-lance] b:visible")).to_have_text(["–"] * 4)

    scorer.tap("[data-test=ordago]", "[data-refused-at='1']", "[data-no-quiero][data-pair='0']")
    scorer.shows((8, 9))


def test_the_game_ends_the_moment_a_pair_reaches_the_target(scorer):
    scorer.add(0, 39)
    scorer.add(1, 38)
    scorer.bet(GRANDE, 5, "quiero")
    scorer.bet(JUEGO, 20, "quiero")
    scorer.tap("[data-test=count]")
    scorer.count(1)

    scorer.shows((39, 40), games=(0, 1))
    scorer.says("#outcome", "Game to Them")
    scorer.tap("#next-game")
    scorer.shows((0, 0), games=(0, 1))
    expect(scorer.page.locator("[data-lance] b")).to_have_text(["–"] * 4)


def test_bad_numbers_and_terms_are_refused_with_their_cause(scorer):
    scorer.add(0, 41)
    scorer.says("#amount .problem", "from 1 to 40")
    expect(scorer.page.locator("#amount-field")).to_have_value("41")
    scorer.tap("#rub-out", "#subtract")
    scorer.says("#amount .problem", "do not have that many")
    scorer.tap("#rub-out")
    scorer.type_number(33)
    scorer.tap("[data-pair='0'] [data-any-number]")
    scorer.type_number(3, then="#subtract")
    scorer.shows((30, 0))

    scorer.set_terms(["<b>Ane</b>"], target=30)
    scorer.says("#terms .problem", "already has that many piedras")
    scorer.tap("#start-with-terms")
    scorer.shows((0, 0))
    scorer.says("#name-0", "<b>Ane</b>")
    scorer.win_by_ordago(1)
    scorer.set_terms(length="game")
    scorer.says("#terms .problem", "already won that many games")


def test_undo_goes_back_through_games_terms_and_matches_to_the_first_piedra(scorer):
    def board():
        return scorer.page.locator("#board").inner_text()

    steps = [
        lambda: scorer.add(0, 5),
        lambda: scorer.set_terms(["Ane y Jon"], target=30, length="partida"),
        lambda: scorer.add(1, 30),
        *[lambda: scorer.tap("#next-game"), lambda: scorer.win_by_ordago(1)] * 3,
        lambda: scorer.tap("[data-test=new-match]"),
        lambda: scorer.add(0, 2),
    ]
    boards = []
    for step in steps:
        boards.append(board())
        step()
    assert "Vaca to Them" in boards[5]
    assert "Match to Them" in boards[9]

    scorer.page.reload()
    for before in reversed(boards):
        scorer.undo()
        assert board() == before
    expect(scorer.page.locator("[data-test=undo]")).to_be_disabled()
    scorer.tap("[data-test=menu]", "#redo")
    scorer.shows((5, 0))


@pytest.mark.parametrize(
    ("length", "winners", "score"),
    [
        ("game", (1,), ("0", "1")),
        ("vaca", (0, 1, 0), ("2", "1")),
        ("partida", (1, 1, 0, 0, 1, 0, 1), ("1", "2")),
    ],
)
def test_the_offer_has_the_result_and_the_local_date(visit, site, length, winners, score):
    scorer = Scorer(visit(f"{site.url}/score/", timezone_id="Europe/Madrid").page)
    Clubs(scorer.page.context)
    scorer.page.clock.set_fixed_time(datetime(2026, 12, 31, 23, 30, tzinfo=UTC))
    scorer.set_terms(length=length)
    scorer.win_by_ordago(*winners)
    scorer.page.clock.set_fixed_time(datetime(2027, 1, 5, tzinfo=UTC))
    scorer.page.reload()

    offer = scorer.offer
    assert re.fullmatch("[0-9a-f]{32}", offer.pop("key"))
    assert (offer.pop("name_a"), offer.pop("name_b")) == ("Us", "Them")
    assert offer == {"games_a": score[0], "games_b": score[1], "played_on": "2027-01-01"}


def test_results_are_kept_until_sent_or_dismissed(scorer, visitor, clubs):
    clubs.reachable, keys = False, []
    scorer.set_terms(length="game")
    for winner in (0, 1, 0):
        scorer.win_by_ordago(winner)
        scorer.says("#offer-note", "No connection. Your results are kept")
        keys.append(scorer.offer["key"])
        scorer.tap("[data-test=new-match]")
    assert len(set(keys)) == 3

    clubs.reachable = True
    scorer.tap("#open-results")
    expect(scorer.page.locator("#results-offline")).to_be_hidden()
    scorer.tap(f"[data-result='{keys[1]}'] a")
    scorer.page.wait_for_url("**/clubs/send/?*")
    with scorer.page.expect_response(f"**/clubs/sent/{keys[0]}/"):
        scorer.page.go_back()
    scorer.says("#unsent-count", "3")

    clubs.has.add(keys[1])
    scorer.page.context.set_offline(True)
    scorer.page.context.set_offline(False)
    scorer.says("#unsent-count", "2")
    scorer.page.keyboard.press("Escape")
    scorer.tap("#open-results")
    assert [offer_in(link)["key"] for link in scorer.page.locator("#results a").all()] == [keys[2], keys[0]]
    scorer.tap("#dismiss-all")
    expect(scorer.page.locator("#open-results")).to_be_hidden()
    scorer.undo()
    scorer.says("#unsent-count", "2")
    visitor.forgive_lost_connections()


def test_a_match_that_is_undone_and_ended_again_cannot_be_sent_twice(scorer, clubs):
    scorer.set_terms(length="game")
    scorer.win_by_ordago(0)
    key = scorer.offer["key"]
    scorer.undo()
    expect(scorer.page.locator("#open-results")).to_be_hidden()
    scorer.win_by_ordago(1)
    assert (scorer.offer["key"], scorer.offer["games_b"]) == (key, "1")

    scorer.tap("#send")
    scorer.page.wait_for_url("**/clubs/send/?*")
    clubs.has.add(key)
    scorer.page.go_back()
    scorer.says("#offer-note", "Sent: 0–1")
    scorer.undo()
    scorer.says("#toasts", "This result has been sent")
    scorer.win_by_ordago(0)
    scorer.says("#offer-note", "Already sent as 0–1")
    expect(scorer.page.locator("#send:visible, #open-results:visible")).to_have_count(0)


def test_two_tabs_keep_one_score(scorer):
    other = Scorer(scorer.page.context.new_page())
    other.page.goto(scorer.page.url)
    scorer.add(0, 5)
    other.shows((5, 0))
    other.add(1, 2)
    scorer.shows((5, 2))
    scorer.undo()
    other.shows((5, 0))

    other.bet(GRANDE, 2)
    expect(scorer.page.locator("[data-lance='0'] b")).to_have_text("2?")
    scorer.win_by_ordago(0)
    other.says("#outcome", "Game to Us")
    expect(other.page.locator("dialog[open]")).to_have_count(0)


def test_damaged_storage_gives_what_can_be_read_and_says_so(scorer):
    scorer.add(0, 5, 2)
    good = json.loads(scorer.page.evaluate("localStorage['mus-score']"))
    start, five, two = good["log"]
    junk = [None, 7, {"type": "constructor"}, {"type": "add", "pair": 2, "amount": 1}, five | {"amount": "5"}]
    damaged = [
        ("{", 0),
        ("null", 0),
        (json.dumps(good | {"log": 3, "offers": 3, "undone": 3, "earlier": 3}), 0),
        (json.dumps(good | {"log": [start, five, *junk, two], "earlier": junk}), 7),
        (json.dumps(good | {"log": [start | {"terms": {"target": 0}}, five, two]}), 7),
    ]
    for text, piedras in damaged:
        scorer.page.evaluate("text => localStorage['mus-score'] = text", text)
        scorer.page.reload()
        scorer.says("#trouble", "could not be read")
        scorer.add(1, 1)
        scorer.page.reload()
        scorer.shows((piedras, 1))
        expect(scorer.page.locator("#trouble")).to_be_empty()


def test_full_storage_gives_up_old_matches_first_and_never_stops_play(scorer):
    scorer.set_terms(length="game")
    scorer.add(0, 1, 1, 1, 1, 36)
    key = scorer.offer["key"]
    scorer.tap("[data-test=new-match]")
    scorer.page.evaluate(_FILL_STORAGE)
    scorer.add(1, 5)
    scorer.says("#trouble", "earlier matches can no longer be undone")
    scorer.page.reload()
    scorer.shows((0, 5))
    expect(scorer.page.locator(f"#results [data-result='{key}']")).to_be_attached()

    scorer.page.evaluate(f"localStorage.removeItem('filler'), ({_FILL_STORAGE})()")
    scorer.add(1, 2, 2)
    scorer.says("#trouble", "Not saved")
    scorer.shows((0, 9))
    scorer.page.evaluate("localStorage.removeItem('filler')")
    scorer.add(1, 1)
    scorer.page.reload()
    scorer.shows((0, 10))

    scorer.tap("[data-test=menu]", "summary", "#erase")
    scorer.shows((0, 0))
    assert key not in scorer.page.evaluate("localStorage['mus-score']")


def test_it_keeps_score_with_storage_switched_off(scorer):
    scorer.page.add_init_script(
        "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException(); } })"
    )
    scorer.page.reload()
    scorer.add(0, 5, 2, 1)
    scorer.undo()
    scorer.shows((7, 0))
    scorer.says("#trouble", "Not saved")


def test_a_double_tap_counts_once_and_does_not_press_what_comes_under_it(visit, serve):
    # The guard lasts 35 s at this pace, so no step here races it.
    scorer = Scorer(visit(f"{serve(MUS_PACE='100').url}/score/").page)
    page = scorer.page
    scorer.add(0, 5, 1)
    scorer.shows((6, 0))
    scorer.add(1, 33)
    scorer.shows((6, 33))
    page.dblclick("[data-lance='0']")
    page.dblclick("[data-envido='5']")
    scorer.says("#bets-status", "5 to answer")
    scorer.tap("#quiero", "[data-test=count]")
    page.dblclick("#count [data-pair='0'] [data-count='0']")
    scorer.says("#toasts", "That double tap counted once")
    scorer.says("#count-title", "Chica")
    scorer.shows((11, 33))


def test_every_quick_tap_on_piedras_or_undo_counts_and_none_goes_past_the_end_of_a_game(visit, serve):
    # The guard lasts 35 s at this pace, so every tap here is a quick one.
    scorer = Scorer(visit(f"{serve(MUS_PACE='100').url}/score/").page)
    scorer.add(0, 1, 1, 1, 1)
    scorer.shows((4, 0))
    scorer.add(1, 2, 2, 2)
    scorer.undo(2)
    scorer.shows((4, 2))
    scorer.page.locator("[data-pair='1'] [data-add='5']").click(click_count=11)
    scorer.shows((4, 40), games=(0, 1))
    expect(scorer.page.locator("#next-game")).to_be_visible()


def test_clearing_a_refused_lance_takes_its_deje_back(scorer):
    scorer.bet(GRANDE, 2, 5, (0,))
    scorer.shows((2, 0))
    scorer.tap("[data-lance='0']", "#clear-lance")
    scorer.says("#last", "−2 Us")
    scorer.tap("[data-envido='2']", "[data-envido='5']", "[data-no-quiero][data-pair='1']")
    scorer.page.reload()
    scorer.shows((0, 2))

    scorer.tap("[data-pair='1'] [data-any-number]")
    scorer.type_number(1, then="#subtract")
    scorer.tap("[data-lance='0']", "#clear-lance", "[data-close]")
    scorer.shows((0, 0))
    scorer.undo()
    scorer.shows((0, 1))
    scorer.tap("[data-lance='0']", "[data-next-hand]")
    scorer.shows((0, 1))


def test_a_log_from_before_refunds_and_fixtures_keeps_its_score_and_its_result(scorer):
    terms = {"target": 40, "length": "game", "games_per_vaca": 2, "vacas_per_partida": 2, "extra_deje": False}
    log = [
        {"type": "match", "key": "a" * 32, "terms": terms, "names": ["Ane y Jon", ""]},
        {"type": "showdown", "pair": 1, "day": "2026-12-26"},
        {"type": "match", "key": "b" * 32, "terms": terms, "names": ["", ""]},
        {"type": "envido", "lance": 0, "amount": 2},
        {"type": "no_quiero", "lance": 0, "pair": 0},
        {"type": "clear", "lance": 0},
    ]
    stored = {"version": 1, "earlier": [], "log": log, "undone": [], "offers": {}}
    scorer.page.evaluate("text => localStorage['mus-score'] = text", json.dumps(stored))
    scorer.page.reload()
    scorer.shows((1, 0))
    expect(scorer.page.locator("#trouble")).to_be_empty()
    offer = offer_in(scorer.page.locator("#results a"))
    assert [offer[part] for part in ("name_a", "games_a", "name_b", "games_b")] == [
        "Ane y Jon",
        "0",
        "Them",
        "1",
    ]


def test_a_match_by_keyboard_alone(scorer):
    keyboard = scorer.page.keyboard

    def press(*selectors):
        for selector in selectors:
            for _ in range(30):
                if scorer.page.evaluate("selector => document.activeElement.matches(selector)", selector):
                    break
                keyboard.press("Tab")
            else:
                raise AssertionError(f"Tab never reached {selector}")
            keyboard.press("Enter")
            assert scorer.page.evaluate("document.activeElement.checkVisibility()"), selector
            assert scorer.page.evaluate("document.activeElement !== document.body"), selector

    for key in ("ArrowRight", "7", "9", "Control+z", "ArrowLeft", "Enter"):
        keyboard.press(key)
    scorer.shows((1, 7))
    press("[data-lance='0']", "[data-envido='2']", "#quiero", "[data-test=count]", "[data-count]")
    press("[data-pair='1'] [data-count]", "#count-nothing", "[data-count='3']")
    scorer.shows((6, 8))
    press("[data-pair='0'] [data-any-number]")
    keyboard.type("34\n")
    expect(scorer.page.locator("#next-game")).to_be_focused()
    press("#next-game", "[data-test=ordago]", "[data-showdown]")
    expect(scorer.page.locator("#send")).to_be_focused()


def test_the_screen_is_kept_awake_until_the_match_is_over(scorer):
    scorer.page.add_init_script("""window.held = 0;
      navigator.wakeLock.request = async () => {
        held++;
        return Object.assign(new EventTarget(), { release: async () => void held-- });
      };""")
    scorer.page.reload()
    for step, held in (
        (lambda: scorer.add(0, 1), 1),
        (lambda: scorer.win_by_ordago(0, 0), 0),
        (scorer.undo, 1),
    ):
        step()
        assert scorer.page.evaluate("held") == held


@pytest.mark.parametrize("language", ["es", "eu", "fr", "en"])
def test_every_screen_fits_every_size_and_passes_axe(scorer, visitor, clubs, site, language):
    faults = []

    def check(what):
        for width, height in SIZES:
            scorer.page.set_viewport_size({"width": width, "height": height})
            found = [*scorer.page.evaluate(_MISFITS), *visitor.clipped()]
            faults.extend((what, width, fault) for fault in found)
        scorer.page.set_viewport_size({"width": 320, "height": 568})
        if language == "en":
            faults.extend((what, barrier) for barrier in visitor.barriers())

    scorer.page.goto(f"{site.url}/{language}/score/")
    check("the first screen")
    scorer.set_terms(["", "Maritxu eta Joxe Mari"], length="partida", extra_deje=True)
    scorer.add(0, 99)
    check("a bad number")
    scorer.tap("#rub-out", "#rub-out")
    scorer.type_number(39)
    scorer.bet(GRANDE, 2, (1,))
    scorer.bet(JUEGO, 25)
    check("a bet")
    scorer.tap("#quiero")
    scorer.bet(PARES, "ordago")
    check("an órdago")
    scorer.tap("[data-close]")
    check("a full board")
    scorer.bet(PARES, (1,))
    scorer.tap("[data-test=count]")
    check("the count of Chica")
    scorer.count(1)
    scorer.count(1, 2)
    check("the count of Juego")
    scorer.count(1, 6)
    for opener in ("ordago", "terms", "menu"):
        scorer.tap(f"[data-test={opener}]")
        check(opener)
        scorer.tap("[data-close]")
    clubs.reachable = False
    scorer.win_by_ordago(1, 1, 1, 1)
    expect(scorer.page.locator("#offer-note")).not_to_be_empty()
    check("the end")
    scorer.tap("#open-results")
    check("the results")
    scorer.tap("[data-close]", "[data-test=new-match]")
    scorer.page.evaluate("() => void (Storage.prototype.setItem = null)")
    scorer.add(0, 39)
    expect(scorer.page.locator("#trouble")).not_to_be_empty()
    check("a warning")
    assert not faults, "\n".join(map(str, faults))
    visitor.forgive_lost_connections()


def test_the_board_takes_no_tap_until_it_can_count_it(visit, server):
    page = visit("about:blank").page
    waiting = delay_first(page, "**/score/main*.js")
    page.goto(f"{server.url}/score/", wait_until="commit")
    expect(page.locator("#board")).to_have_attribute("inert", "")
    let_through(page, waiting)
    scorer = Scorer(page)
    scorer.add(0, 5)
    scorer.shows((5, 0))
