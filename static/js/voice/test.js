// "Test my voice": takes a few seconds of speech through the relay, and then plays them.
import { callMyself } from "./loop.js";
import { openMicrophone } from "./microphone.js";

// The playback lags by this much, and starts as the microphone stops, so that it cannot feed back.
const SPEECH_SECONDS = 4;
const SAMPLE_MS = 50;
const ANSWER_MS = 10000;
// Root mean squares, where full scale is 1: the least that counts as sound, and what fills the bar.
const SOUND = 0.01;
const FULL = 0.25;

const part = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const panel = part("voice-test");
const start = part("voice-test-start");
const news = part("voice-test-news");
const bar = /** @type {HTMLProgressElement} */ (part("voice-level"));
const words = /** @type {HTMLTemplateElement} */ (part("voice-test-words")).content;

/** @type {AbortController | null} */
let running = null;

/** @param {string} key */
function say(key) {
  panel.dataset.state = key;
  news.textContent = words.querySelector(`[data-key="${key}"]`)?.textContent ?? "";
  news.scrollIntoView({ block: "nearest" });
}

/**
 * Follows a node's level until the test ends, and shows it on the bar in these states.
 * @param {AudioNode} node
 * @param {string[]} states
 * @param {AbortSignal} signal
 * @returns {() => boolean} Whether there has been any sound.
 */
function watch(node, states, signal) {
  const samples = new Float32Array(4096);
  const analyser = new AnalyserNode(node.context, { fftSize: samples.length });
  node.connect(analyser);
  let peak = 0;
  const timer = setInterval(() => {
    analyser.getFloatTimeDomainData(samples);
    const level = Math.sqrt(samples.reduce((sum, value) => sum + value * value, 0) / samples.length);
    peak = Math.max(peak, level);
    if (states.includes(panel.dataset.state ?? "")) bar.value = Math.sqrt(level / FULL);
  }, SAMPLE_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  return () => peak > SOUND;
}

/** @returns {Promise<RTCConfiguration | null | string>} Null if the site has no relay, or the key of a problem. */
async function askForRelay() {
  const token = panel.closest("[data-token]")?.getAttribute("data-token") ?? "";
  const body = new URLSearchParams({ csrfmiddlewaretoken: token });
  const patience = new AbortController();
  setTimeout(() => patience.abort(), ANSWER_MS);
  try {
    const response = await fetch(panel.dataset.relayUrl ?? "", { method: "POST", body, signal: patience.signal });
    if (response.ok) return await response.json();
    return response.status === 429 ? "too-many" : "offline";
  } catch {
    return "offline";
  }
}

/**
 * @param {string} key
 * @param {AbortSignal} signal
 */
async function stage(key, signal) {
  if (signal.aborted) return;
  say(key);
  await new Promise((resolve) => setTimeout(resolve, SPEECH_SECONDS * 1000));
}

/**
 * @param {AbortSignal} signal
 * @returns {Promise<string>} The key of the outcome, which means nothing once `signal` has ended the test.
 */
async function test(signal) {
  if (!window.RTCPeerConnection) return "unsupported";
  // Before anything is awaited: some browsers start audio only during a tap.
  const audio = new AudioContext();
  signal.addEventListener("abort", () => audio.close());
  say("asking");
  const { track, problem } = await openMicrophone();
  if (!track || signal.aborted) {
    track?.stop();
    return problem;
  }
  signal.addEventListener("abort", () => track.stop());
  audio.resume().catch(() => {});
  const microphone = new MediaStream([track]);
  const spoke = watch(audio.createMediaStreamSource(microphone), ["connecting", "speak"], signal);

  say("connecting");
  const relay = await askForRelay();
  if (typeof relay === "string" || signal.aborted) return String(relay);
  const arriving = relay ? await callMyself(relay, track, signal) : microphone;
  if (signal.aborted) return "";
  if (typeof arriving === "string") {
    if (!spoke()) await stage("speak", signal);
    return spoke() ? arriving : "silent";
  }

  // Chromium decodes a call's audio only while an element plays it.
  const sink = Object.assign(new Audio(), { muted: true, srcObject: arriving });
  sink.play().catch(() => {});
  signal.addEventListener("abort", () => sink.pause());
  const playback = new DelayNode(audio, { delayTime: SPEECH_SECONDS, maxDelayTime: SPEECH_SECONDS });
  audio.createMediaStreamSource(arriving).connect(playback).connect(audio.destination);
  const played = watch(playback, ["listen"], signal);
  await stage("speak", signal);
  track.enabled = false;
  if (!spoke()) return "silent";
  await stage("listen", signal);
  if (!relay) return "no-relay";
  return played() ? "works" : "lost";
}

function stop() {
  running?.abort();
  running = null;
  start.removeAttribute("aria-disabled");
  delete panel.dataset.state;
  delete panel.dataset.outcome;
  news.textContent = "";
}

start.addEventListener("click", async () => {
  if (running) return;
  stop();
  running = new AbortController();
  const { signal } = running;
  start.setAttribute("aria-disabled", "true");
  const outcome = await test(signal).catch(() => "unsupported");
  if (signal.aborted) return;
  stop();
  panel.dataset.outcome = outcome;
  say(outcome);
});

// In a room, it gives the microphone back when the dialog closes or the player joins the call.
panel.closest("dialog")?.addEventListener("close", stop);
panel.closest("dialog")?.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("[data-voice-do]")) stop();
});
