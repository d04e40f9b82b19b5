import pytest
from playwright.sync_api import expect

from tests.browser import sight
from tests.browser.visitor import STEADY, each_phase, gather, play_to_the_end, play_until

pytestmark = pytest.mark.sweep

LANGUAGES = ("es", "eu", "fr", "en")
SMALL = {"width": 360, "height": 640}
KEYS = {"continue": "c", "mus": "m", "descarte": "4d", "paso": "p", "quiero": "q"}

_LISTEN = """() => {
  window.heard = [];
  new MutationObserver((changes) => changes.forEach(({ addedNodes }) =>
    addedNodes.forEach((line) => heard.push(line.textContent))
  )).observe(document.getElementById("announcer"), { childList: true });
}"""


def check_in_every_language(visitor, what):
    for language in LANGUAGES:
        visitor.speak(language)
        visitor.page.reload()
        assert visitor.clipped() + visitor.clipped_when_smallest() == [], (what, language)
    assert visitor.barriers() == [], what


def test_every_phase_fits_small_phones_in_every_language_and_passes_axe(tourist):
    page = tourist.page
    page.set_viewport_size(SMALL)
    for round_, table in enumerate(each_phase(tourist)):
        for turn, language in enumerate(LANGUAGES, round_):
            tourist.speak(language)
            page.reload()
            tourist.turn()
            for index, screen in enumerate(sight.each_screen(page, [*sight.SMALLEST, (360, 640)])):
                where = (table["phase"], language, screen)
                assert tourist.misfits() + tourist.clipped() + sight.faults(page) == [], where
                if table["phase"] == "over":
                    expect(tourist.hook("rematch")).to_be_in_viewport(ratio=0.99)
                # axe is slow, so the languages share out the two smallest screens and the two sizes.
                if index == turn % 4:
                    assert tourist.barriers() == [], where
        if table["phase"] == "grande":
            for opener in ("#open-senas", "#open-help", "#open-log", "#open-menu"):
                tourist.page.click(opener)
                assert tourist.barriers() == [], opener
                tourist.page.keyboard.press("Escape")


def test_every_page_fits_a_small_phone_in_every_language_and_passes_axe(visit, server):
    [host] = gather(visit, server, ["Ane"], length="game")
    host.page.set_viewport_size(SMALL)
    check_in_every_language(host, "lobby")
    check_in_every_language(visit(host.page.url, viewport=SMALL), "invitation")
    host.hook("start").click()
    play_to_the_end([host])
    review = host.hook("review").get_attribute("href").lstrip("/")
    sitemap = host.page.request.get(f"{server.url}/sitemap.xml").text()
    public = {part.split("<")[0].split("/", 4)[4] for part in sitemap.split("<loc>")[1:]}
    assert {"", "rules/"} <= public

    private = ("stats/", "achievements/", "profile/", "sign-in/", review, f"{review}hands/1/")
    for path in (*sorted(public), *private, "offline/", "r/000000/", "nowhere/"):
        host.page.goto(f"{server.url}/{path}")
        check_in_every_language(host, path)
    host.errors[:] = [error for error in host.errors if "status of 404" not in error]


def test_two_languages_share_a_table_and_one_player_uses_only_the_keyboard(visit, server):
    english = gather(visit, server, ["Ane"], length="game")[0]
    spanish = visit(english.page.url, locale="es-ES")
    keyboard = spanish.page.keyboard
    while not spanish.page.evaluate("document.activeElement.name === 'name'"):
        keyboard.press("Tab")
    keyboard.type("Jon\n")
    expect(english.page.locator("#seating")).to_contain_text("Jon")
    english.hook("start").click()
    expect(english.page.locator(".near .pair-name")).to_have_text("Us")
    expect(spanish.page.locator(".near .pair-name")).to_have_text("Nosotros")

    spanish.page.wait_for_selector("#table[data-senas]")
    focused = []

    def type_a_call():
        table = spanish.look()
        if call := next((call for call in STEADY if call in table["calls"]), None):
            focused.append(
                spanish.page.evaluate("Boolean(document.activeElement.closest('#controls, .holding'))")
            )
            keyboard.type(KEYS[call])
        return table["phase"] == "over"

    play_until([english], type_a_call, STEADY)
    assert (len(focused) > 5, all(focused[1:])) == (True, True)
    expect(spanish.hook("rematch")).to_be_focused()
    expect(spanish.hook("rematch")).to_have_text("Revancha")


def test_each_line_is_announced_once_and_the_title_shows_the_turn(player):
    player.turn()
    expect(player.page).to_have_title("Your turn! · Against the computer · Mus")
    player.page.evaluate(_LISTEN)
    log = player.page.locator("#log li")
    expect(log.first).to_be_attached()
    before = log.count()
    play_until([player], lambda: player.turn()["phase"] == "count", STEADY)

    logged = log.all_text_contents()[before:]
    assert [line for line in player.page.evaluate("heard") if line in logged] == logged
    assert any(" to us" in line or " to them" in line for line in logged)
    expect(player.page).to_have_title("Against the computer · Mus")


@pytest.mark.parametrize(("setting", "alerted"), [("on", True), ("off", False)])
def test_sounds_and_vibration_follow_their_switches(player, setting, alerted):
    player.turn()
    player.page.click("#open-menu")
    player.choose(sounds=setting, vibration=setting)
    player.page.keyboard.press("Escape")
    player.page.evaluate("""() => {
      window.alerts = new Set();
      OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => alerts.add("sound");
      navigator.vibrate = () => alerts.add("vibration");
    }""")
    play_until([player], lambda: player.turn()["phase"] == "count", STEADY)
    assert player.page.evaluate("alerts.size") == 2 * alerted


def test_at_double_text_size_every_call_can_still_be_read_and_reached(player):
    player.page.set_viewport_size(SMALL)
    player.page.context.new_cdp_session(player.page).send(
        "Page.setFontSizes", {"fontSizes": {"standard": 32}}
    )
    play_until([player], lambda: "envido 5" in player.turn()["calls"], STEADY)

    assert player.page.evaluate("getComputedStyle(document.body).fontSize") == "32px"
    assert player.clipped() == []
    for button in player.page.locator("[data-call]").all():
        button.scroll_into_view_if_needed()
        expect(button).to_be_in_viewport(ratio=0.99)
