"""Nothing covers what a player decides from, on the smallest phones and with Large too."""

import pytest
from playwright.sync_api import expect

from tests.browser import sight
from tests.browser.test_with_friends import start
from tests.browser.visitor import STEADY, gather, play_to_the_end, play_until

pytestmark = pytest.mark.sweep

#: The player and their partner each have two señas, and both rivals one.
FULL_OF_SENAS = "12o 12c 7o 4o, 12e 12b 7c 4c, 3o 3c 3e 1o, 3b 10o 10c 1c"
A_RIVAL_HAS_IT_ALL = "7o 6o 5o 4o, 12o 12c 12e 12b, 7c 6c 5c 4c, 1o 1c 1e 1b"
SCREENS = [*sight.SMALLEST, (390, 844), (844, 390), (1440, 900)]

_SHOW_ALL = """() => {
  const add = (parent, html) => document.querySelector(parent).insertAdjacentHTML("beforeend", html);
  const words = "A line of chat that is long enough to fill the whole of its bubble, and then some more";
  for (const place of ["left", "top", "right", "bottom"]) {
    add(`.seat.${place}`, `<p class="chat-bubble"><bdi>${words}</bdi></p>`);
    const said = '<span class="bubble phrase">Hasta mi compañero</span>';
    document.querySelector(`.${place} .talk`).innerHTML = said;
  }
  add("#toasts", `<p>${words}</p>`.repeat(3));
  document.getElementById("offline").hidden = false;
}"""


@pytest.fixture
def signaller(visit, serve):
    player = visit(serve(DEALS=FULL_OF_SENAS).url, locale="es-ES")
    player.hook("play-computer").click()
    player.turn()
    return player


def assert_nothing_covered(page, what):
    for screen in sight.each_screen(page, SCREENS):
        assert sight.covered(page) + sight.small_print(page) == [], (what, screen)


def test_no_overlay_intersects_the_score_the_cards_or_the_calls(visit, serve):
    people = host, guest = gather(visit, serve(DEALS=FULL_OF_SENAS), ["Ane", "Jon"], length="game")
    page = host.page
    page.locator('[name="turn_clock"][value="60"]').evaluate("option => option.click()")
    start(people)
    play_until([guest], lambda: (host.look() or {}).get("calls"), STEADY)
    for sheet in ("senas", "help", "log", "chat"):
        page.evaluate("(sheet) => document.getElementById(`open-${sheet}`).click()", sheet)
        expect(page.locator(f"#{sheet}-sheet")).to_be_visible()
        assert_nothing_covered(page, sheet)
    page.keyboard.press("Escape")

    expect(page.locator("#clock")).to_be_visible()
    page.evaluate(_SHOW_ALL)
    assert_nothing_covered(page, "bubbles, toasts and the offline notice")

    page.locator("#toasts").evaluate("toasts => toasts.style.cssText = 'top: 0; transform: none'")
    assert any("is over score" in fault for fault in sight.covered(page)), "the check can fail"


def test_an_achievement_leaves_the_count_and_the_score_in_view(signaller):
    page = signaller.page
    page.locator("[data-sena]:enabled").first.click()
    # Otherwise it would be gone before it had been measured at every size.
    page.evaluate("""() => new MutationObserver((changes, observer) => {
      const shown = document.querySelector("#toasts .unlock");
      if (shown) (shown.remove = () => {}), (shown.id = "kept"), observer.disconnect();
    }).observe(document.getElementById("toasts"), { childList: true })""")
    play_until([signaller], lambda: signaller.turn() and page.locator("#kept").count())
    assert_nothing_covered(page, "an achievement")

    play_until([signaller], lambda: signaller.turn() and page.locator(".caption .yours").count(), STEADY)
    for screen in sight.each_screen(page, SCREENS):
        assert sight.covered(page, "#kept", ".caption p") == [], screen


def test_a_showdown_fits_every_screen(visit, serve):
    player = visit("about:blank", locale="es-ES")
    page = player.page
    # The film waits at each frame of the showdown until the test lets it go on.
    page.add_init_script("""const later = setTimeout;
      window.setTimeout = (step, ...rest) => {
        const staged = step.name === "advance" && document.getElementById("table").dataset.showdown;
        if (!staged) return later(step, ...rest);
        window.goOn = () => (delete window.goOn, step());
        return 0;
      }""")
    page.goto(serve(DEALS=A_RIVAL_HAS_IT_ALL, MUS_PACE="0.05").url)
    player.hook("play-computer").click()
    # One hand first, so that the mano's coin is at another seat.
    play_until([player], lambda: player.turn()["phase"] == "count", ("no_hay_mus", "paso", "no_quiero"))
    play_until([player], lambda: "ordago" in player.turn()["calls"], ("continue", "no_hay_mus", "no_quiero"))
    for _ in range(2):
        page.locator("[data-call=ordago]:not(.guarded)").click(delay=50)
    page.wait_for_function("() => window.goOn")

    stages = set()
    while page.evaluate("Boolean(window.goOn)"):
        stages.add(stage := page.locator("#table").get_attribute("data-showdown"))
        for screen in sight.each_screen(page, [*sight.SMALLEST, (844, 390)]):
            plaque, words = (page.locator(part).bounding_box() for part in (".plaque", ".plaque span"))
            assert words["y"] + words["height"] <= plaque["y"] + plaque["height"], (stage, screen)
            assert player.misfits() + sight.faults(page) == [], (stage, screen)
        page.evaluate("goOn()")
    assert stages == {"staked", "turning", "decided"}


def test_a_hint_leaves_the_seats_and_the_talk_buttons_in_view(signaller):
    page = signaller.page
    play_until([signaller], lambda: signaller.turn() and page.locator("[data-phrase=llevas]").count(), STEADY)
    signaller.hook("hint").click()
    expect(signaller.hook("figures")).to_be_visible()
    for screen in sight.each_screen(page, SCREENS):
        in_view = f"{sight.DECIDED_FROM}, [data-phrase], [data-sena], .top :is(.face, .mark)"
        assert sight.covered(page, ".advice", in_view) + sight.small_print(page) == [], screen
        expect(page.locator(".advice h2")).to_be_in_viewport(ratio=0.9)


def test_a_hint_leaves_the_stake_in_view(signaller):
    page = signaller.page
    play_until([signaller], lambda: "quiero" in signaller.turn()["calls"], ("continue", "no_hay_mus", "paso"))
    signaller.hook("hint").click()
    expect(signaller.hook("figures")).to_be_visible()
    for screen in sight.each_screen(page, [*SCREENS, (568, 320)]):
        expect(page.locator(".ledger .open span")).to_be_in_viewport(ratio=0.99)
        assert sight.covered(page, ".advice", ".ledger .open") == [], screen


def test_the_first_sena_and_the_first_red_eye_are_explained_once(signaller):
    page = signaller.page
    unseen = {"#tip-sena": "Eso es una seña", "#tip-eye": "Ojo rojo"}
    while unseen:
        # When a rival glances goes by the clock, which no seed fixes, so either may come first.
        tip = page.wait_for_selector(", ".join(unseen), timeout=120_000)
        assert unseen.pop(f"#{tip.get_attribute('id')}") in tip.text_content()
        for screen in sight.each_screen(page, sight.SMALLEST):
            assert sight.covered(page, ".tip", f"{sight.DECIDED_FROM}, .caption p") == [], screen
    expect(page.locator(".tip")).to_have_count(0)

    page.clock.install()
    page.reload()
    page.wait_for_selector(".top .note")
    page.clock.run_for(1000)
    assert page.locator(".tip").count() == 0


def test_a_true_sena_is_one_tap_or_one_key_and_is_named_once(signaller):
    page = signaller.page
    expect(page.locator("[data-sena]:visible")).to_have_text(["Dos reyes", "31"])
    page.get_by_role("button", name="Pasar la seña: Dos reyes").click()
    expect(page.locator("#notes-0")).to_have_text("Dos reyes")
    expect(page.locator("[data-sena].sent")).to_have_text(["Dos reyes"])
    expect(page.locator(".baize :is(.bottom, .true-senas) :text('Dos reyes'):visible")).to_have_count(1)
    page.keyboard.press("u")
    expect(page.locator("[data-sena].sent")).to_have_count(2)
    for screen in sight.each_screen(page, SCREENS):
        assert signaller.misfits() + sight.collisions(page) == [], screen


def test_large_is_plainly_bigger_at_once_and_stays_chosen(signaller):
    page = signaller.page
    measure = """() => [
      document.querySelector(".bottom .card").offsetWidth,
      parseFloat(getComputedStyle(document.querySelector("[data-call]")).fontSize),
      parseFloat(getComputedStyle(document.querySelector(".piedras")).fontSize),
    ]"""
    sizes = {screen: page.evaluate(measure) for screen in sight.each_screen(page, SCREENS)}
    for width, height in SCREENS:
        growth = zip(sizes[width, height, "large"], sizes[width, height, "standard"], strict=True)
        assert min(large / standard for large, standard in growth) >= 1.25, (width, height)

    signaller.hook("menu").click()
    with page.expect_response("**/preferences/"):
        signaller.choose(size="large")
    assert page.evaluate(measure) == sizes[390, 844, "large"]
    page.reload()
    signaller.turn()
    assert page.evaluate(measure) == sizes[390, 844, "large"]


def test_the_french_deck_renames_the_cards_in_the_middle_of_a_hand(signaller):
    page, card = signaller.page, signaller.page.locator('[data-card="12o"]')
    expect(card).to_have_accessible_name("Rey de oros")
    signaller.hook("menu").click()
    signaller.choose(deck="french")
    expect(card).to_have_attribute("aria-label", "Rey de diamantes")
    page.keyboard.press("Escape")
    play_until([signaller], lambda: signaller.turn()["phase"] == "count", ("no_hay_mus", *STEADY[1:]))
    expect(page.locator("#log")).to_contain_text("Rey-Jota-Jota-As")


def test_rematch_needs_no_scroll_among_friends(visit, server):
    people = host, _guest = gather(visit, server, ["Francisco Javier", "Maddi"], length="game")
    start(people)
    play_to_the_end(people)
    for language in ("es", "eu", "fr"):
        host.speak(language)
        host.page.reload()
        for screen in sight.each_screen(host.page, SCREENS):
            expect(host.hook("rematch"), str(screen)).to_be_in_viewport(ratio=0.99)

    host.page.locator("#toasts").evaluate("toasts => toasts.innerHTML = '<p>A toast of<br>two lines</p>'")
    outcome = ".score, .result h2, .final, [data-test=rematch]"
    for screen in sight.each_screen(host.page, SCREENS):
        assert sight.covered(host.page, ".toasts > *", outcome) == [], screen


def test_the_guided_game_fits_the_smallest_phones(visit, server):
    pupil = visit(server.url, locale="es-ES")
    pupil.hook("learn").click()
    while (table := pupil.turn())["phase"] != "over":
        if table["calls"]:
            for screen in sight.each_screen(pupil.page, sight.SMALLEST):
                faults = pupil.misfits() + sight.faults(pupil.page)
                assert faults == [], (table["prompt"], screen)
            pupil.call(table["calls"][0])
