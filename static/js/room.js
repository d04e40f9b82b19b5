// A room's page: applies the server's updates, and sends what plain buttons and forms ask for.
import "./countdowns.js";
import "./share.js";
import "./sheets.js";
import "./stepping-out.js";
import "./updates.js";
import "./voice/early.js";
import "./wake-lock.js";
import "./table/calls.js";
import "./table/clearing.js";
import "./table/clock.js";
import "./table/keys.js";
import "./table/log.js";
// After the log, so that a screen reader hears a bet before the question that it puts.
import "./table/alerts.js";
import "./table/motion.js";
import "./table/senas.js";
import "./table/talk.js";
import { say } from "./chat.js";
import { connect, doubleTapMs, request, send } from "./connection.js";
import { byId, emit, listen, on } from "./dom.js";
import { afterPress } from "./presses.js";
import { swapRegions } from "./regions.js";
import { play, stop } from "./table/film.js";
import { toast } from "./toasts.js";

listen("message", (update) => afterPress(() => apply(update)));

function apply(update) {
  if (update.mode) {
    stop();
    document.body.dataset.mode = update.mode;
  }
  swapRegions(update.parts);
  if (update.mode) emit("mode", update.mode);
  if (update.log) emit("history", update.log);
  if (update.frames) play(update.frames);
  if (update.refused) toast(update.refused);
  emit("updated", update);
}

// By place, not by button: the first tap may have put another button under the finger.
let lastTap = { timeStamp: -Infinity };
on("click", "[data-send]", (button, { timeStamp, x, y }) => {
  if (timeStamp - lastTap.timeStamp < doubleTapMs() && Math.hypot(x - lastTap.x, y - lastTap.y) < 24) return;
  lastTap = { timeStamp, x, y };
  const message = JSON.parse(button.dataset.send);
  if (message.type === "chat") say(message, button.textContent);
  else request(message);
});

on("submit", "[data-message=rename]", (form, event) => {
  event.preventDefault();
  request({ type: "rename", name: form.elements.name.value });
});
// A name that is typed but not saved is still meant.
on("change", "[data-message=rename]", (form) => form.requestSubmit());

on("change", "[data-message=configure]", (form, { target, detail }) =>
  request({ type: "configure", choices: detail?.choices ?? { [target.name]: target.value } }),
);

on("htmx:afterRequest", "[data-preferences]", () => send({ type: "refresh" }));

byId("room").inert = false;
connect();
