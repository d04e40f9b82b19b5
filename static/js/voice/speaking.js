// Tells who is speaking, from the sound itself.
import { emit } from "../dom.js";

const SAMPLE_MS = 100;
// The root mean square of quiet speech, where full scale is 1.
const LOUD = 0.015;
// Bridges the gaps between words.
const HOLD_MS = 500;

const samples = new Float32Array(4096);
const meters = new Map();
let context, timer;

export const isSpeaking = (key) => Boolean(meters.get(key)?.speaking);

/** Call it during a tap: some browsers start audio at no other time. */
export function startMetering() {
  context ??= new AudioContext();
  timer ??= setInterval(sample, SAMPLE_MS);
  if (context.state !== "running") context.resume().catch(() => {});
}

export function stopMetering() {
  clearInterval(timer);
  meters.clear();
  context?.close();
  context = timer = null;
}

/** With no stream, it forgets the key. */
export function meter(key, stream) {
  meters.get(key)?.source.disconnect();
  meters.delete(key);
  if (!stream || !context) return;
  const source = context.createMediaStreamSource(stream);
  const analyser = new AnalyserNode(context, { fftSize: samples.length });
  source.connect(analyser);
  meters.set(key, { source, analyser, loudAt: -Infinity, speaking: false });
}

function sample() {
  if (document.hidden) return;
  for (const one of meters.values()) {
    one.analyser.getFloatTimeDomainData(samples);
    const power = samples.reduce((sum, value) => sum + value * value, 0) / samples.length;
    if (power > LOUD ** 2) one.loudAt = performance.now();
    const speaking = performance.now() - one.loudAt < HOLD_MS;
    if (speaking === one.speaking) continue;
    one.speaking = speaking;
    emit("voice");
  }
}
