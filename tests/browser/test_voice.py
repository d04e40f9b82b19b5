import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.calls import (
    all_hear_each_other,
    arriving,
    connections,
    hears,
    hears_silence,
    microphones,
    with_microphone,
)
from tests.browser.visitor import delay_first, gather, let_through, play_to_the_end, play_until
from tests.coturn import Coturn
from tests.server import Server

pytestmark = pytest.mark.sweep


@pytest.fixture(scope="module")
def chromium_flags():
    return [
        "--use-fake-device-for-media-stream",
        "--allow-loopback-in-peer-connection",
        # Another name for loopback, which browsers do not count as secure.
        "--host-resolver-rules=MAP mus.test 127.0.0.1",
        "--no-proxy-server",
    ]


@pytest.fixture
def coturn(tmp_path):
    relay = Coturn(tmp_path).start()
    yield relay
    relay.kill()


def friends(visit, server, names, *, consenting=True, **choices):
    """Unless told otherwise, they have already said yes to direct calls."""
    people = gather(with_microphone(visit, consenting=consenting), server, names, **choices)
    for person in people:
        person.page.wait_for_selector("#room")
        person.page.wait_for_load_state()
    return people


def press(person, label):
    """A button in the voice dialog."""
    person.hook("voice-options").click()
    person.page.locator("#voice").get_by_role("button", name=label, exact=True).click()
    person.page.keyboard.press("Escape")


def addresses_offered_to(person):
    """The kind of each candidate that the other pages have sent, and the address that it is related to."""
    lines = person.page.evaluate("connections.map((one) => one.remoteDescription?.sdp).join('\\n')")
    candidates = [line.split() for line in lines.splitlines() if line.startswith("a=candidate")]
    return {(words[7], words[9] if words[8] == "raddr" else None) for words in candidates}


def badge(person, seat):
    return person.page.locator(f'#stage [data-seat="{seat}"] .voice-badge')


def test_three_players_talk_through_a_match_a_rematch_a_restart_and_a_reload(visit, server):
    names = ["Ane", "Jon", "Nerea"]
    people = ane, jon, nerea = friends(visit, server, names, length="game")
    table = dict(zip(names, people, strict=True))
    assert [microphones(person) for person in people] == [[], [], []]
    # At the same moment, and the highest id first.
    moment = ane.page.evaluate("Date.now() + 300")
    for person in reversed(people):
        person.hook("voice-join").evaluate(
            "(button, at) => { setTimeout(() => button.click(), at - Date.now()) }", moment
        )
    all_hear_each_other(table)
    expect(ane.page.locator('[data-seat="2"][data-speaking]')).to_be_visible()
    established = [connections(person) for person in people]

    ane.hook("start").click()
    expect(jon.page.locator("#table")).to_be_visible()
    press(jon, "Mute")
    expect(badge(ane, 2)).to_have_text("Microphone muted")
    hears_silence(ane, "Jon")
    hears_silence(nerea, "Jon")
    press(jon, "Unmute")
    press(ane, "Silence Nerea")
    expect(badge(ane, 1)).to_have_text("Silenced for you")
    assert {name: one["audible"] for name, one in arriving(ane).items()} == {"Jon": True, "Nerea": False}
    press(ane, "Hear Nerea")

    play_until(people, lambda: "continue" in ane.look()["calls"], ("no_hay_mus", "paso", "no_quiero"))
    all_hear_each_other(table)
    play_to_the_end(people, ("continue", "no_hay_mus", "quiero", "ordago"))
    all_hear_each_other(table)
    for person in people:
        person.hook("rematch").click()
    expect(ane.hook("rematch")).to_have_count(0)
    server.kill()
    expect(ane.page.locator("#offline")).to_be_visible()
    hears(ane, "Jon", "Nerea")
    server.start()
    for person in people:
        expect(person.page.locator("#offline")).to_be_hidden()
        person.forgive_lost_connections()
    all_hear_each_other(table)
    assert [connections(person) for person in people] == established

    jon.page.set_viewport_size({"width": 360, "height": 640})
    jon.page.reload()
    assert microphones(jon) == []
    jon.hook("voice-join").click()
    all_hear_each_other(table)
    assert jon.misfits() == []

    # The rematch has turned the three round the table.
    hers = ane.page.locator("#stage [data-seat]", has_text="Nerea").locator(".voice-badge")
    expect(hers).to_have_count(1)
    press(nerea, "Leave voice")
    assert microphones(nerea) == ["ended"]
    assert set(connections(nerea)) == {"closed"}
    expect(hers).to_have_count(0)
    expect(ane.page.locator("#voice-audio audio")).to_have_count(1)


def test_a_call_goes_through_coturn_unasked_and_recovers_when_its_route_is_lost(visit, serve, coturn):
    server = serve(MUS_STUN_URLS=f"stun:127.0.0.1:{coturn.port}", **coturn.environment)
    ane, jon = friends(visit, server, ["Ane", "Jon"], consenting=False)
    for person in (ane, jon):
        person.hook("voice-join").click()
    all_hear_each_other({"Ane": ane, "Jon": jon})
    assert arriving(ane)["Jon"]["route"] == arriving(jon)["Ane"]["route"] == "relay"
    assert addresses_offered_to(ane) == addresses_offered_to(jon) == {("relay", "0.0.0.0")}

    coturn.kill()
    expect(ane.page.locator("#toasts")).to_contain_text("Voice cannot reach Jon. Try another network")
    expect(badge(ane, 2)).to_have_text("No voice connection")
    coturn.start()
    all_hear_each_other({"Ane": ane, "Jon": jon})


def test_a_listener_hides_their_address_then_talks_then_gives_up_their_seat(visit, serve, coturn):
    ane, jon = friends(visit, serve(**coturn.environment), ["Ane", "Jon"])
    ane.hook("voice-join").click()
    expect(badge(jon, 0)).to_have_text("Microphone on")
    jon.hook("voice-options").click()
    jon.page.get_by_label("Hide my IP address").check()
    jon.page.get_by_role("button", name="Only listen").click()
    hears(jon, "Ane")
    assert microphones(jon) == []
    expect(badge(ane, 2)).to_have_text("Only listening")
    assert addresses_offered_to(ane) == {("relay", "0.0.0.0")}

    jon.page.locator("#voice").get_by_role("button", name="Use microphone").click()
    hears(ane, "Jon")
    jon.page.keyboard.press("Escape")
    # No button stands a player up, but the socket takes the message.
    jon.page.locator("#sit-1").evaluate(
        """(button) => { button.dataset.send = '{"type":"sit","seat":null}'; button.click() }"""
    )
    expect(jon.page.locator("#toasts")).to_contain_text("only for seated players")
    assert microphones(jon) == ["ended"]
    expect(jon.hook("voice-join")).to_be_hidden()
    expect(ane.page.locator("#voice-audio audio")).to_have_count(0)


def test_each_missing_microphone_says_what_to_do_and_the_game_goes_on(visit, server):
    def joined_at(url):
        person = visit(url, permissions=[])
        person.hook("create-room").click()
        person.page.wait_for_url("**/r/**")
        person.hook("voice-join").click()
        person.hook("voice-consent").click()
        return person, person.page.locator("#voice-problem")

    plain, problem = joined_at(server.url.replace("127.0.0.1", "mus.test"))
    expect(problem).to_contain_text("only over HTTPS")
    plain.errors[:] = [error for error in plain.errors if "Cross-Origin-Opener-Policy" not in error]

    person, problem = joined_at(server.url)
    expect(problem).to_contain_text("The microphone is blocked. Allow it")
    # Chromium's fake microphone cannot be unplugged.
    person.page.evaluate(
        "() => { navigator.mediaDevices.getUserMedia = () => Promise.reject({ name: 'NotFoundError' }) }"
    )
    person.page.get_by_role("button", name="Talk and listen").click()
    expect(problem).to_contain_text("No microphone was found. Connect one")
    assert Axe().run(person.page, "#voice").response["violations"] == []

    person.page.get_by_role("button", name="Only listen").click()
    person.page.keyboard.press("Escape")
    person.hook("start").click()
    assert person.turn()["calls"]
    expect(badge(person, 0)).to_have_text("Only listening")


def test_the_call_can_be_muted_on_the_result_and_outlasts_a_review_and_a_change_of_language(visit, server):
    people = ane, jon = friends(visit, server, ["Ane", "Jon"], length="game")
    for person in people:
        person.hook("voice-join").click()
    ane.hook("start").click()
    play_to_the_end(people)
    with ane.page.context.expect_page():
        ane.hook("review").click()
    hears(jon, "Ane")
    ane.page.locator("#controls").get_by_role("button", name="Mute", exact=True).click()
    expect(badge(jon, 0)).to_have_attribute("data-key", "muted")

    ane.hook("menu").click()
    ane.hook("preferences").click()
    ane.page.get_by_role("button", name="Euskara").click()
    expect(ane.page.locator("html")).to_have_attribute("lang", "eu")
    expect(ane.page.locator("body")).to_have_attribute("data-voice", "muted")
    hears(ane, "Jon")

    jon.page.reload()
    expect(jon.page.locator("#toasts")).to_contain_text("You left voice")


def test_a_tap_on_join_voice_before_its_module_has_loaded_still_joins(visit, server):
    ane, jon = friends(visit, server, ["Ane", "Jon"])
    ane.hook("voice-join").click()
    waiting = delay_first(jon.page, "**/voice/controls.*")
    jon.page.reload(wait_until="commit")
    jon.hook("voice-join").click(no_wait_after=True)
    expect(jon.page.locator("body")).to_have_attribute("data-voice", "asking")
    let_through(jon.page, waiting)
    all_hear_each_other({"Ane": ane, "Jon": jon})


def test_a_hidden_address_moves_from_the_browser_to_the_player_and_reaches_an_old_tab(visit, server):
    ane, jon = friends(visit, server, ["Ane", "Jon"])
    page = jon.page.context.new_page()
    jon.page.evaluate("localStorage.setItem('mus-voice', JSON.stringify({ relayOnly: true, silenced: [] }))")
    page.goto(jon.page.url)
    page.wait_for_function("() => !JSON.parse(localStorage.getItem('mus-voice')).relayOnly")
    page.evaluate("localStorage.clear()")
    page.reload()
    expect(page.get_by_label("Hide my IP address")).to_be_checked()
    page.close()

    box = jon.page.get_by_label("Hide my IP address")
    expect(box).not_to_be_checked()
    for person in (ane, jon):
        person.hook("voice-join").click()
    expect(jon.page.locator("#toasts")).to_contain_text("You chose to hide your IP address")
    assert (connections(ane), connections(jon), microphones(jon)) == ([], [], ["ended"])

    jon.hook("voice-options").click()
    expect(box).to_be_checked()
    with jon.page.expect_response("**/preferences/address/"):
        box.uncheck()
    jon.page.reload()
    expect(box).not_to_be_checked()


def test_without_a_relay_the_first_join_asks_and_a_hidden_address_keeps_one_out(visit, server):
    ane, jon = friends(visit, server, ["Ane", "Jon"], consenting=False)
    ane.hook("voice-join").click()
    ane.hook("voice-consent").click()
    expect(badge(jon, 0)).to_have_text("Microphone on")

    jon.hook("voice-join").click()
    expect(jon.page.locator("#voice-question")).to_contain_text("will see your IP address")
    assert Axe().run(jon.page, "#voice").response["violations"] == []
    jon.page.keyboard.press("Enter")
    expect(jon.page.locator("#voice")).to_be_hidden()
    assert (connections(ane), connections(jon), microphones(jon)) == ([], [], [])

    jon.hook("voice-join").click()
    jon.hook("voice-consent").click()
    hears(ane, "Jon")
    jon.page.reload()
    jon.hook("voice-join").click()
    hears(jon, "Ane")

    jon.hook("voice-options").click()
    with jon.page.expect_response("**/preferences/address/"):
        jon.page.get_by_label("Hide my IP address").check()
    assert (set(connections(jon)), microphones(jon)) == ({"closed"}, ["ended"])
    jon.page.reload()
    jon.hook("voice-join").click()
    expect(jon.page.locator("#voice-problem")).to_contain_text("You chose to hide your IP address")
    assert (connections(jon), microphones(jon)) == ([], [])

    with jon.page.expect_response("**/preferences/address/"):
        jon.page.get_by_label("Hide my IP address").uncheck()
    jon.page.get_by_role("button", name="Only listen").click()
    jon.hook("voice-consent").click()
    hears(jon, "Ane")
    assert microphones(jon) == []


def test_a_call_whose_site_loses_its_relay_asks_before_it_goes_direct(visit, serve, coturn):
    server = serve(**coturn.environment)
    people = ane, _jon = friends(visit, server, ["Ane", "Jon"], consenting=False)
    for person in people:
        person.hook("voice-join").click()
    hears(ane, "Jon")
    server.kill()
    with Server(server.data_dir, port=server.port):
        for person in people:
            expect(person.hook("voice-consent")).to_be_visible()
            person.forgive_lost_connections()
            assert set(connections(person)) == {"closed"}
        for person in people:
            person.hook("voice-consent").click()
        hears(ane, "Jon")
        for person in people:
            person.page.close()
