// This page's part in the room's call. It emits "voice" when there is something new to show.
import { send } from "../connection.js";
import { emit, listen } from "../dom.js";
import { hidesAddress, mayDial, noteRoute } from "./address.js";
import { Mesh } from "./mesh.js";
import { openMicrophone } from "./microphone.js";
import { meter, startMetering, stopMetering } from "./speaking.js";

export const call = {
  joined: false,
  /** The browser is asking for the microphone. */
  asking: false,
  /** Why there is no microphone, as a key of the page's words. */
  problem: null,
  /** While the page asks whether it may show the address, what a yes goes on with. */
  afterConsent: null,
  /** Everyone seated, while any of them is in the call. */
  seats: [],
  mesh: null,
  track: null,
};

// Leaving while the browser is still asking must not leave a microphone open afterwards.
let request = 0;

export const microphone = () => (!call.track ? "none" : call.track.enabled ? "on" : "muted");

/** Also turns on the microphone of a listener. */
export async function talk({ muted = false } = {}) {
  if (call.asking || !prepare(() => talk({ muted }))) return;
  const mine = ++request;
  call.asking = true;
  emit("voice");
  const { track, problem } = await openMicrophone();
  if (mine !== request) return track?.stop();
  call.asking = false;
  if (problem) return fail(problem);
  track.enabled = !muted;
  // Unplugged, or taken by a phone call: go on with whichever microphone there is now.
  track.onended = () => {
    useTrack(null);
    talk({ muted: !track.enabled });
  };
  useTrack(track);
  enter();
}

export function listenOnly() {
  if (!prepare(listenOnly)) return;
  stopAsking();
  enter();
}

/** With the microphone as it was, by the name that `microphone()` gave it. */
export function rejoin(was) {
  if (was === "none") listenOnly();
  else talk({ muted: was === "muted" });
}

export function toggleMute() {
  if (!call.track) return;
  call.track.enabled = !call.track.enabled;
  announceMicrophone();
}

export function leave() {
  if (call.joined) send({ type: "voice_leave" });
  stopAsking();
  call.mesh?.close();
  Object.assign(call, { joined: false, mesh: null, problem: null });
  useTrack(null);
  stopMetering();
}

function prepare(again) {
  if (!window.RTCPeerConnection) return fail("unsupported");
  if (!mayDial()) {
    if (hidesAddress()) return fail("hidden");
    Object.assign(call, { afterConsent: again, problem: null });
    emit("voice");
    return emit("voice-consent");
  }
  startMetering();
  return true;
}

function stopAsking() {
  request += 1;
  call.asking = false;
}

function fail(problem) {
  call.problem = problem;
  if (!call.joined) stopMetering();
  emit("voice");
  emit("voice-problem", problem);
}

function enter() {
  call.problem = null;
  if (!call.joined) {
    call.joined = true;
    announceJoining();
  }
  emit("voice");
}

function useTrack(track) {
  call.track?.stop();
  call.track = track;
  call.mesh?.useTrack(track);
  meter("own", track && new MediaStream([track]));
  announceMicrophone();
}

function announceJoining() {
  send({ type: "voice_join", microphone: microphone(), session: call.mesh?.session });
}

function announceMicrophone() {
  if (call.joined) send({ type: "voice_microphone", microphone: microphone() });
  emit("voice");
}

function welcomed(welcome) {
  noteRoute(welcome.configuration);
  if (!mayDial()) {
    const was = microphone();
    leave();
    return rejoin(was);
  }
  if (call.mesh?.session === welcome.session) {
    Object.assign(call.mesh, { online: true, servers: welcome.configuration });
  } else {
    call.mesh?.close();
    call.mesh = new Mesh(welcome, call.track);
  }
  call.mesh.follow(call.seats);
}

listen("message", ({ voice, refused, about }) => {
  if (refused && about === "voice_join") leave();
  if (!voice) return;
  if (voice.seats) {
    call.seats = voice.seats;
    call.mesh?.follow(voice.seats);
  }
  if (voice.session && call.joined) welcomed(voice);
  if (voice.signal) call.mesh?.receive(voice.sender, voice.signal);
  if (voice.left) call.mesh?.drop(voice.left);
  if (voice.dropped && call.joined) {
    leave();
    emit("voice-notice", { key: voice.dropped });
  }
  emit("voice");
});

listen("open", () => {
  // A new socket is told of a call only if there is one.
  call.seats = [];
  if (call.joined) announceJoining();
  emit("voice");
});
listen("closed", () => call.mesh && (call.mesh.online = false));

// Capturing, to say goodbye before the socket is let go.
addEventListener(
  "pagehide",
  () => {
    if (call.joined) emit("voice-leaving");
    leave();
  },
  true,
);
document.addEventListener("click", () => {
  if (!call.joined) return;
  startMetering();
  call.mesh?.play();
});
