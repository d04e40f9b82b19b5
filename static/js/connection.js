// The room's socket. It emits "open", "message" and "closed", and comes back by itself.
import { byId, emit } from "./dom.js";
import { toast } from "./toasts.js";

const NOT_ALLOWED = 4403;
const CROWDED_OUT = 4409;
// The server is never silent for 9 s.
const SILENCE_MS = 12000;
const PROBE_MS = 2500;
const LONGEST_RETRY_MS = 3000;
// A blip that mends at once is not worth a banner.
const BANNER_DELAY_MS = 700;
// How long a form that leaves the page may take to land.
const LEAVING_MS = 15000;

const offlineWords = byId("offline").lastChild;
const OFFLINE = offlineWords.data;

let socket, watchdog, retry, banner;
const early = [];
let attempts = 0;
let unanswered = false;
let leftAt = -Infinity;
let clockOffset = 0;
let pace = 0;

/** Two taps this close together are one. */
export const doubleTapMs = () => 400 * pace;

/** The server's time in seconds. */
export const serverTime = () => performance.now() / 1000 + clockOffset;

export function send(message) {
  if (socket?.readyState !== WebSocket.OPEN) return false;
  socket.send(JSON.stringify(message));
  // A phone's dead socket still looks open. Everything sent is answered, so silence gives it away.
  if (["ping", "call", "chat"].includes(message.type)) expectWithin(PROBE_MS * 2);
  return true;
}

/** Like `send`, but waits for a socket that is still opening, and tells the player when it cannot. */
export function request(message) {
  if (send(message)) return (unanswered = true);
  if (byId("offline").hidden) early.push(message);
  else toast(byId("offline").textContent);
  return byId("offline").hidden;
}

/** A form that is on its way decides where the player lands, so the reload must not overtake it. */
export function reload() {
  setTimeout(() => location.reload(), Math.max(0, leftAt + LEAVING_MS - performance.now()));
}

export function connect() {
  clearTimeout(retry);
  const address = new URL(byId("room").dataset.socket, location.href);
  address.protocol = address.protocol.replace("http", "ws");
  socket = new WebSocket(address);
  expectWithin(SILENCE_MS);
  socket.onopen = () => {
    emit("open");
    early.splice(0).forEach(send);
  };
  socket.onmessage = ({ data }) => received(JSON.parse(data));
  socket.onclose = ({ code }) => {
    if (code !== NOT_ALLOWED && code !== CROWDED_OUT) return lost();
    letGo();
    if (code === NOT_ALLOWED) reload();
    else byId("crowded").hidden = false;
  };
}

function received(message) {
  if (message.waiting) return waitInLine();
  // It may come on a socket that was not let in, so it says nothing of the connection.
  if (message.trouble) return explain(message.trouble);
  attempts = 0;
  unanswered = false;
  clearTimeout(banner);
  banner = null;
  byId("offline").hidden = byId("crowded").hidden = true;
  offlineWords.data = OFFLINE;
  expectWithin(SILENCE_MS);
  pace = message.pace ?? pace;
  const time = message.time ?? message.eyes?.now;
  if (time) clockOffset = time - performance.now() / 1000;
  if (message.ping) send({ type: "pong" });
  emit("message", message);
}

/** The banner would cover a toast. */
function explain(trouble) {
  if (byId("offline").hidden) toast(trouble);
  else offlineWords.data = trouble;
}

/** The server is letting a crowd in. Trying again would only mean going to the back. */
function waitInLine() {
  byId("offline").hidden = false;
  expectWithin(SILENCE_MS);
}

function expectWithin(milliseconds) {
  clearTimeout(watchdog);
  watchdog = setTimeout(lost, milliseconds);
}

function letGo() {
  clearTimeout(watchdog);
  clearTimeout(retry);
  if (!socket) return;
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  socket = null;
  emit("closed");
}

function lost() {
  letGo();
  if (unanswered || early.length) toast(byId("toasts").dataset.failed);
  unanswered = false;
  early.length = 0;
  banner ??= setTimeout(() => (byId("offline").hidden = false), BANNER_DELAY_MS);
  // The jitter keeps a whole server's pages from coming back in the same instant.
  retry = setTimeout(connect, Math.min(200 * 2 ** attempts++, LONGEST_RETRY_MS) * (0.5 + Math.random() / 2));
}

function wake() {
  if (document.hidden) return;
  if (!socket) connect();
  else if (send({ type: "ping" })) expectWithin(PROBE_MS);
}

document.addEventListener("visibilitychange", wake);
addEventListener("submit", ({ defaultPrevented, timeStamp }) => defaultPrevented || (leftAt = timeStamp));
addEventListener("online", wake);
addEventListener("offline", lost);
addEventListener("pagehide", letGo);
addEventListener("pageshow", ({ persisted }) => {
  leftAt = -Infinity;
  if (persisted) wake();
});
