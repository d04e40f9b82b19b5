// Señas: the panel, the gestures on faces, and everyone's wandering eyes.
import { send, serverTime } from "../connection.js";
import { byId, listen, on } from "../dom.js";
import { showSheet } from "../sheets.js";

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
    seat.dataset.meaning = document.querySelector(`[data-sena=${sena}] b`).textContent;
    await pause(GESTURE_MS);
    delete seat.dataset.gesture;
    delete seat.dataset.meaning;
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
  notice.classList.toggle("risky", watchers.length > 0);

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
});

listen("frame", () => {
  const allowed = (byId("table").dataset.senas ?? "").split(" ");
  for (const button of document.querySelectorAll("[data-sena]")) button.disabled = !allowed.includes(button.dataset.sena);
  byId("open-senas")?.classList.toggle("available", allowed[0] !== "");
});

on("click", "[data-sena]", (button) => {
  send({ type: "sena", sena: button.dataset.sena, at: serverTime() });
  showSheet(null);
});
on("click", "[data-watch]", (button) => send({ type: "watch", seat: Number(button.dataset.watch) }));
on("click", "#senas-help", (button) => (button.ariaPressed = byId("senas-sheet").classList.toggle("explained")));

setInterval(look, 100);
