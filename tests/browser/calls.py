"""Measures a call with the browser's own `getStats`, knowing nothing of the page's modules."""

from time import monotonic

from tests.browser.visitor import PATIENCE_MS

_SPY = """
window.connections = [];
window.microphones = [];
window.RTCPeerConnection = class extends RTCPeerConnection {
  constructor(configuration) {
    super(configuration);
    connections.push(this);
  }
};
if (navigator.mediaDevices) {
  const ask = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
  navigator.mediaDevices.getUserMedia = async (constraints) => {
    const stream = await ask(constraints);
    microphones.push(...stream.getTracks());
    return stream;
  };
}
"""

_CONSENT = """
if (location.protocol === "http:" && !localStorage.getItem("mus-voice")) {
  localStorage.setItem("mus-voice", JSON.stringify({ direct: true }));
}
"""

_ARRIVING = """async () => {
  const heard = {};
  for (const connection of connections.filter((one) => one.connectionState === "connected")) {
    const stats = await connection.getStats();
    const [inbound, transport] = ["inbound-rtp", "transport"].map(
      (type) => [...stats.values()].find((one) => one.type === type));
    const audio = [...document.querySelectorAll("#voice-audio audio")].find(
      (one) => one.srcObject?.getTracks()[0] === connection.getReceivers()[0]?.track);
    const row = document.querySelector(`#voice-players [data-player="${audio?.dataset.player}"]`);
    const pair = stats.get(transport?.selectedCandidatePairId);
    if (inbound && row && pair) heard[row.querySelector("bdi").textContent] = {
      energy: inbound.totalAudioEnergy,
      seconds: inbound.totalSamplesDuration,
      audible: !audio.paused && !audio.muted,
      route: stats.get(pair.localCandidateId).candidateType,
    };
  }
  return heard;
}"""

#: Far less than one beep of Chromium's fake microphone, and far more than silence.
SOUND = 1e-4


def with_microphone(visit, *, consenting):
    def visitor(url, permissions=("microphone",), **options):
        person = visit("about:blank", permissions=list(permissions), **options)
        person.page.add_init_script(_SPY)
        if consenting:
            person.page.add_init_script(_CONSENT)
        person.page.goto(url)
        return person

    return visitor


def arriving(person):
    """By the name of each player from whom audio comes."""
    return person.page.evaluate(_ARRIVING)


def microphones(person):
    return person.page.evaluate("microphones.map((track) => track.readyState)")


def connections(person):
    return person.page.evaluate("connections.map((one) => one.connectionState)")


def _readings(person, patience=PATIENCE_MS):
    deadline = monotonic() + patience / 1000
    while monotonic() < deadline:
        yield arriving(person)
        person.page.wait_for_timeout(200)
    raise AssertionError((arriving(person), connections(person)))


def hears(person, *names):
    """Waits until new sound has come from each of these, and is being played."""
    least = {}
    for now in _readings(person):
        for name, heard in now.items():
            least[name] = min(least.get(name, heard["energy"]), heard["energy"])
        if all(
            name in now and now[name]["audible"] and now[name]["energy"] > least[name] + SOUND
            for name in names
        ):
            return


def hears_silence(person, name):
    """Waits for a second and a half of audio without sound. The fake microphone beeps twice a second."""
    since = arriving(person)[name]
    for now in _readings(person):
        if now[name]["energy"] > since["energy"] + SOUND / 100:
            since = now[name]
        elif now[name]["seconds"] > since["seconds"] + 1.5:
            return


def all_hear_each_other(people):
    for name, person in people.items():
        hears(person, *(people.keys() - {name}))
