"""Chromium has no voices here, so a stand-in for the device's records what it is asked to say."""

import json

import pytest
from playwright.sync_api import expect

from games.engine.calls import Kind
from tests.browser.visitor import play_until

pytestmark = pytest.mark.sweep

_DEVICE = """(voices) => {
  const device = { speaking: false, pending: false, slow: false, said: [], cancelled: 0, voices };
  device.getVoices = () => device.voices;
  device.cancel = () => Object.assign(device, { speaking: false, cancelled: device.cancelled + 1 });
  device.speak = (utterance) => {
    if (!utterance.text) throw new Error("An empty utterance silences Chromium on Linux for good");
    if (utterance.volume === 0) return;
    const { text, pitch, voice } = utterance;
    device.said.push({ text, pitch, voice: voice.voiceURI, queued: device.speaking });
    device.speaking = true;
    if (!device.slow) utterance.onstart();
  };
  Object.defineProperty(window, "speechSynthesis", { value: device });
  window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };

  window.notes = 0;
  const { start } = AudioScheduledSourceNode.prototype;
  AudioScheduledSourceNode.prototype.start = function (at) { window.notes += 1; start.call(this, at); };
  window.AudioContext = class extends AudioContext { constructor() { super(); window.audio = this; } };
}"""
_CUE = """([cues, skipped]) => {
  const before = notes;
  document.dispatchEvent(new CustomEvent("mus:frame", { detail: { state: {}, lines: [], cues, skipped } }));
  return notes - before;
}"""
_RENDER = """async () => {
  const files = performance.getEntriesByType("resource").map(({ name }) => name);
  const { SOUNDS, synthesise } = await import(files.find((name) => name.includes("/table/sounds.")));
  const measured = {};
  for (const [name, notes] of Object.entries(SOUNDS)) {
    const context = new OfflineAudioContext(1, 44100 * 2, 44100);
    // As through a phone's speaker.
    const speaker = new BiquadFilterNode(context, { type: "highpass", frequency: 300 });
    speaker.connect(context.destination);
    synthesise(name, speaker);
    const levels = (await context.startRendering()).getChannelData(0).map(Math.abs);
    const peak = levels.reduce((one, other) => Math.max(one, other));
    measured[name] = { peak, seconds: levels.findLastIndex((level) => level > 0.001) / 44100, notes };
  }
  return measured;
}"""


def voice(lang, uri=None, local=True):
    return {"lang": lang, "voiceURI": uri or lang, "localService": local, "default": False}


@pytest.fixture
def listener(visit, server):
    def at_home(language, *voices):
        visitor = visit("about:blank", locale=language)
        visitor.page.add_init_script(f"({_DEVICE})({json.dumps(voices)})")
        visitor.page.goto(server.url)
        return visitor

    return at_home


def at_table(player, **preferences):
    player.hook("play-computer").click()
    player.turn()
    player.hook("menu").click()
    player.choose(**preferences)
    return player.page


def said(page):
    return page.evaluate("speechSynthesis.said")


def cue(page, *cues, skipped=False):
    """Shows a frame with these cues, and returns how many notes it played."""
    return page.evaluate(_CUE, [cues, skipped])


def test_each_call_has_a_short_sound_of_its_own_that_a_phone_can_play(listener):
    sounds = at_table(listener("en")).evaluate(_RENDER)
    calls = [sounds[name] for name in (*Kind, "raise")]

    assert len({json.dumps(sound["notes"]) for sound in sounds.values()}) == len(sounds)
    assert [name for name, sound in sounds.items() if not 0.02 < sound["peak"] < 0.7] == []
    assert max(sound["seconds"] for sound in calls) < 0.8


def test_a_sound_that_cannot_be_played_at_its_moment_is_dropped(listener):
    player = listener("en")
    page, paso = at_table(player), ["paso", 1, "Paso"]
    page.wait_for_function("() => audio.state === 'running'")

    assert cue(page, paso) > 0
    assert cue(page, ["quiero", 0, "Quiero"], paso) == cue(page, paso)
    assert cue(page, paso, skipped=True) == 0
    page.evaluate("audio.suspend()")
    assert cue(page, paso) == 0
    page.keyboard.press("Shift")
    page.wait_for_function("() => audio.state === 'running'")
    assert cue(page, paso) > 0
    player.choose(sounds="off")
    assert cue(page, paso) == 0


def test_speech_is_offered_only_with_a_local_voice_that_can_read_the_language(listener):
    player = listener("fr", voice("fr-FR", local=False), voice("es-ES"))
    page = at_table(player)
    player.hook("preferences").click()
    expect(page.locator("fieldset:has([name=sounds])")).to_be_visible()
    offer = page.locator("fieldset:has([name=speech])")
    expect(offer).to_be_hidden()

    page.evaluate(
        "(late) => { speechSynthesis.voices = [late]; speechSynthesis.onvoiceschanged(); }", voice("fr_CA")
    )
    expect(offer).to_be_visible()
    assert player.clipped() + player.barriers() == []
    player.choose(sounds="off")
    expect(offer).to_be_hidden()


@pytest.mark.parametrize(
    ("language", "voices", "words", "heard"),
    [
        ("eu", ["es-ES", "eu-ES"], "22 gehiago", ("eu-ES", "22 gehiago")),
        ("eu", ["es-MX", "es-ES", "fr-FR"], "37 gehiago", ("es-ES", "hogueita hamasaspi guehiago")),
        ("en", ["es-ES", "en-GB"], "No hay mus", ("en-GB", "no eye moose")),
        ("es", ["en-US", "es-MX"], "No hay mus", ("es-MX", "No hay mus")),
    ],
)
def test_the_best_voice_says_the_words_as_players_do(listener, language, voices, words, heard):
    robot = voice("es-ES", "com.apple.eloquence.es-ES.Eddy")
    page = at_table(listener(language, robot, *map(voice, voices)), speech="on")

    assert cue(page, ["raise", 1, words]) == 0
    assert (said(page)[-1]["voice"], said(page)[-1]["text"]) == heard


def test_each_seat_speaks_at_its_own_pitch_and_no_call_waits_its_turn(listener):
    player = listener("es", voice("es-ES"))
    page = at_table(player)
    cue(page, ["paso", 1, "Paso"])
    assert said(page) == []

    with page.expect_response("**/preferences/"):
        player.choose(speech="on")
    page.reload()
    player.turn()
    # Before a tap, iOS would lose the words without a sign.
    cue(page, ["paso", 1, "Paso"])
    assert said(page) == []

    page.keyboard.press("Shift")
    play_until(
        [player],
        lambda: len({one["pitch"] for one in said(page)}) == 4,
        ("continue", "no_hay_mus", "paso", "no_quiero"),
    )
    assert {"Paso", "No hay mus"} & {one["text"] for one in said(page)}
    assert not any(one["queued"] for one in said(page))

    player.turn()
    page.evaluate("speechSynthesis.slow = true")
    assert [cue(page, ["paso", 1, "Paso"]) > 0 for _ in range(3)] == [False, False, True]
    page.wait_for_function("() => !speechSynthesis.speaking")


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_a_showdown_is_played_in_its_stages_and_is_still_for_those_who_ask(visit, serve, motion, moves):
    deals = "12o 12c 11e 1o, 12e 12b 3o 7o, 4o 5c 6c 7c, 3c 3e 3b 10c"
    player = visit(serve(MUS_PACE="0.2", DEALS=deals).url, reduced_motion=motion)
    player.hook("play-computer").click()
    player.turn()
    player.page.evaluate("""() => {
      window.stages = [];
      document.addEventListener("mus:frame", () => {
        const { showdown } = document.getElementById("table").dataset;
        if (showdown) stages.push([showdown, document.getAnimations().length > 0]);
      });
    }""")
    play_until([player], lambda: "continue" in player.look()["calls"], ("no_hay_mus", "ordago", "quiero"))

    stages = ["staked", *["turning"] * 4, *["decided"] * 2]
    assert player.page.evaluate("stages") == [[stage, moves] for stage in stages]
    expect(player.page.locator(".plaque")).to_have_count(0)
    assert player.clipped() == []
