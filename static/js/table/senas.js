// Señas: the buttons that send them, the gestures on faces, and everyone's wandering eyes.
import { doubleTapMs, send, serverTime } from "../connection.js";
import { byId, listen, on } from "../dom.js";
import { showSheet } from "../sheets.js";
import "./tips.js";

const GESTURE_MS = 1100;
// Which way a face at one place looks to see another.
const GAZE = {
  top: { bottom: "ahead", left: "down-left", right: "down-right" },
  left: { bottom: "ahead", top: "up-right", right: "right" },
  right: { bottom: "ahead", top: "up-left", left: "left" },
  bottom: { top: "up", left: "up-left", right: "up-right" },
};

let eyes = null;
const gesturesOf = new WeakMap();

const seats = () => [...document.querySelectorAll("#table .seat")];
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** One face makes its gestures one after another. */
function gesture(seat, sena) {
  const sentAt = performance.now();
  const make = async () => {
    // In very quick play gestures pile up; a late one would be about cards that are gone.
    if (performance.now() - sentAt > 2 * GESTURE_MS) return;
    seat.dataset.gesture = sena;
    await pause(GESTURE_MS);
    delete seat.dataset.gesture;
    await pause(120);
  };
  gesturesOf.set(seat, (gesturesOf.get(seat) ?? Promise.resolve()).then(make));
}

function look() {
  if (!eyes || !byId("table")) return;
  const now = serverTime();
  const watchers = [];
  for (const seat of seats()) {
    const target = eyes.glances[seat.dataset.seat].findLast(([from]) => from <= now - eyes.now)?.[1];
    const gaze = GAZE[seat.dataset.place][byId(`seat-${target}`)?.dataset.place] ?? "cards";
    if (seat.dataset.gaze !== gaze) seat.dataset.gaze = gaze;
    const watching = gaze === "ahead" && seat.querySelector(".watch") !== null;
    seat.classList.toggle("watching-you", watching);
    if (watching) watchers.push(seat.querySelector(".name bdi").textContent);
  }
  const notice = byId("watchers");
  const words = watchers.length ? `${notice.dataset.some} ${watchers.join(", ")}` : notice.dataset.none;
  if (notice.textContent !== words) notice.textContent = words;
  for (const warning of [notice, byId("true-senas")]) warning?.classList.toggle("risky", watchers.length > 0);

  const [watched, until, rested] = eyes.watch ?? [];
  for (const button of document.querySelectorAll("[data-watch]")) {
    button.classList.toggle("active", now < until && Number(button.dataset.watch) === watched);
    button.classList.toggle("resting", now >= until && now < rested);
  }
}

listen("updated", (update) => {
  if (update.mode) eyes = null;
  eyes = update.eyes ?? eyes;
  for (const [seat, sena] of update.gestures ?? []) gesture(byId(`seat-${seat}`), sena);
  if (update.eyes) look();
  for (const button of document.querySelectorAll("[data-sena]")) {
    button.classList.toggle("sent", document.querySelector(`.bottom [data-note=${button.dataset.sena}]`) !== null);
  }
});

listen("frame", () => {
  const allowed = (byId("table").dataset.senas ?? "").split(" ");
  for (const button of document.querySelectorAll("[data-sena]")) {
    button.disabled = !allowed.includes(button.dataset.sena);
    // The stage is rendered once for everyone, so it has nobody's face.
    if (!button.disabled && !button.querySelector(".face")) {
      button.prepend(document.querySelector("#senas-sheet .face").cloneNode(true));
    }
  }
});

// Each seña sent is another chance to be caught, and the answers to a partner lie over these buttons.
let lastTap = { button: null, at: -Infinity };
on("click", "[data-phrase]", (button) => (lastTap = { button, at: performance.now() }));
on("click", "[data-sena]", (button) => {
  const sameSpot = lastTap.button === button || lastTap.button?.dataset.phrase;
  if (sameSpot && performance.now() - lastTap.at < doubleTapMs()) return;
  lastTap = { button, at: performance.now() };
  send({ type: "sena", sena: button.dataset.sena, at: serverTime() });
  if (byId("senas-sheet").matches(".open")) showSheet(null);
});
on("click", "[data-watch]", (button) => send({ type: "watch", seat: Number(button.dataset.watch) }));

setInterval(look, 100);
