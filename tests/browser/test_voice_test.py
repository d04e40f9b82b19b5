"""“Test my voice”, with Chromium's fake microphone and a real coturn."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.calls import connections, microphones, with_microphone
from tests.browser.test_voice import chromium_flags, coturn, friends  # noqa: F401

pytestmark = pytest.mark.sweep

_ROUTE = """async () => {
  const stats = await connections.at(-1).getStats();
  const transport = [...stats.values()].find((one) => one.type === "transport");
  return stats.get(stats.get(transport.selectedCandidatePairId).localCandidateId).candidateType;
}"""
_MUTED = """() => {
  const ask = navigator.mediaDevices.getUserMedia;
  navigator.mediaDevices.getUserMedia = async (constraints) => {
    const stream = await ask(constraints);
    stream.getTracks()[0].enabled = false;
    return stream;
  };
}"""


def at_the_page(visit, url, **options):
    return with_microphone(visit, consenting=False)(f"{url}/voice/", **options)


def has_sound(person, state):
    person.page.wait_for_function(
        "(state) => document.querySelector(`[data-state=${state}] progress`)?.value > 0.2", arg=state
    )


def outcome(person):
    """Of a whole test, which must give back the microphone and the relay's ports."""
    person.hook("voice-test").click()
    key = person.page.locator("#voice-test[data-outcome]").get_attribute("data-outcome")
    assert set(microphones(person)) <= {"ended"}
    assert set(connections(person)) <= {"closed"}
    assert person.hook("voice-test-news").inner_text()
    return key


def test_in_a_room_it_shows_the_level_and_plays_it_back_through_the_relay(visit, serve, coturn):  # noqa: F811
    [ane] = friends(visit, serve(**coturn.environment), ["Ane"])
    ane.hook("voice-options").click()
    ane.hook("voice-test").press("Enter")
    has_sound(ane, "speak")
    assert ane.page.evaluate(_ROUTE) == "relay"
    has_sound(ane, "listen")
    expect(ane.hook("voice-test-news")).to_contain_text("went through this site’s relay and came back")
    assert Axe().run(ane.page, "#voice").violations_count == 0

    ane.hook("voice-test").click()
    has_sound(ane, "speak")
    ane.page.keyboard.press("Escape")
    expect(ane.page.locator("#voice-test[data-state]")).to_have_count(0)
    assert (microphones(ane), connections(ane)) == (["ended"] * 2, ["closed"] * 4)


def test_it_tells_a_relay_that_refuses_from_one_that_is_out_of_reach(visit, serve, coturn):  # noqa: F811
    person = at_the_page(visit, serve(**coturn.environment | {"MUS_TURN_SECRET": "another"}).url)
    assert outcome(person) == "refused"
    expect(person.hook("voice-test-news")).to_contain_text("Only whoever runs this site can mend that")
    coturn.kill()
    assert outcome(person) == "unreachable"


def test_it_names_what_is_wrong_with_the_microphone_and_says_that_there_is_no_relay(visit, server):
    person = at_the_page(visit, server.url)
    assert outcome(person) == "no-relay"
    assert Axe().run(person.page).violations_count == 0
    person.page.evaluate(_MUTED)
    assert outcome(person) == "silent"
    assert outcome(at_the_page(visit, server.url, permissions=())) == "denied"
    insecure = at_the_page(visit, f"http://mus.test:{server.port}")
    assert outcome(insecure) == "insecure"
    # Chromium reports that it ignores Cross-Origin-Opener-Policy there.
    insecure.errors.clear()
