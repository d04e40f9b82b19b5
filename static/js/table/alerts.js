// Gets the player's attention: quiet sounds, a vibration, the tab's title and a word to screen readers.
import { announce, byId, listen } from "../dom.js";

// Each note is [seconds from now, hertz, length, volume, waveform].
const tick = (at, hertz) => [at, hertz, 0.04, 0.05, "triangle"];
const SOUNDS = {
  deal: [0, 0.08, 0.16, 0.24].map((at) => tick(at, 320)),
  piedras: [tick(0.35, 1900), tick(0.43, 2300), tick(0.5, 1700)],
  turn: [[0, 660, 0.16, 0.04, "sine"], [0.1, 880, 0.24, 0.04, "sine"]],
  ordago: [[0, 110, 0.25, 0.22, "triangle"], [0.18, 82, 0.5, 0.26, "triangle"]],
};
const SOUND_OF_LINE = { dealt: "deal", drew: "deal", counted: "piedras", dejepaid: "piedras", ordago: "ordago" };

const title = document.title;
let audio = null;
let askedAt = null;

const wants = (preference) => document.body.dataset[preference] === "on";

function play(sound) {
  if (!audio || !wants("sounds")) return;
  for (const [delay, frequency, length, volume, type] of SOUNDS[sound]) {
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { frequency, type });
    const fade = new GainNode(audio, { gain: 0 });
    fade.gain.setValueAtTime(volume, start).exponentialRampToValueAtTime(0.0001, start + length);
    tone.connect(fade).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}

// Browsers allow sound only once the person has touched the page.
for (const gesture of ["pointerup", "keydown"]) {
  document.addEventListener(gesture, ({ isTrusted }) => {
    if (isTrusted && wants("sounds")) (audio ??= new AudioContext()).resume();
  });
}

listen("frame", ({ lines, skipped }) => {
  const kinds = lines.map(([kind]) => kind);
  if (!skipped) new Set(kinds.map((kind) => SOUND_OF_LINE[kind]).filter(Boolean)).forEach(play);
  if (byId("table").dataset.viewer && (kinds.includes("dealt") || kinds.includes("drew"))) {
    const hand = [...document.querySelectorAll(".bottom [data-card]")].map((card) => card.ariaLabel);
    announce(`${hand.join(", ")}. ${document.querySelector(".bottom .hand-name").textContent}`);
  }

  const question = document.querySelector(".caption .yours");
  document.title = question ? `${byId("room").dataset.yourTurn} · ${title}` : title;
  const { prompt } = byId("table").dataset;
  if (!question || askedAt === prompt) return;
  askedAt = prompt;
  announce(question.textContent);
  play("turn");
  if (wants("vibration") && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(30);
});

listen("mode", (mode) => mode !== "table" && (document.title = title));
