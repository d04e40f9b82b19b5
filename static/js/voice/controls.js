// Voice chat's entry point: what its buttons do.
import { byId, emit, listen, on } from "../dom.js";
import { toast } from "../toasts.js";
import { hasRelay, hidesAddress } from "./address.js";
import { call, leave, listenOnly, talk, toggleMute } from "./call.js";
import { choices, choose } from "./choices.js";
import { words } from "./display.js";
import { takeOver } from "./early.js";
import "./resuming.js";

const ACTIONS = {
  talk: () => talk(),
  listen: listenOnly,
  mute: toggleMute,
  leave,
  retry: () => call.mesh?.redial(),
  consent,
  decline: () => byId("voice").close(),
};
// Each action swaps its button for another in the same place, where a double tap's second half would land.
const DOUBLE_TAP_MS = 400;
let actedAt = -Infinity;

on("click", "[data-voice-do]", (button, { timeStamp, detail }) => {
  if (detail > 1 && timeStamp - actedAt < DOUBLE_TAP_MS) return;
  actedAt = timeStamp;
  ACTIONS[button.dataset.voiceDo]();
});

on("click", "#voice-players button", (button) => {
  const player = Number(button.closest("li").dataset.player);
  const others = choices.silenced.filter((one) => one !== player);
  choose({ silenced: choices.silenced.includes(player) ? others : [...others, player] });
  call.mesh?.play();
  emit("voice");
});

function consent() {
  const join = call.afterConsent;
  if (!join) return;
  call.afterConsent = null;
  choose({ direct: true });
  if (!askedInDialog) byId("voice").close();
  join();
  if (askedInDialog) byId("voice").querySelector("header button").focus();
}

let askedInDialog = false;
listen("voice-consent", () => {
  askedInDialog = byId("voice").open;
  if (!askedInDialog) byId("voice").showModal();
  byId("voice-decline").focus();
});
byId("voice").addEventListener("close", () => {
  // The event comes late, and the dialog may be asking again by then.
  if (byId("voice").open) return;
  call.afterConsent = null;
  emit("voice");
});

listen("voice-route", () => {
  if (hasRelay()) return call.mesh?.redial();
  const wasIn = call.joined || call.asking;
  if (hidesAddress()) leave();
  Object.assign(call, { afterConsent: null, problem: wasIn && hidesAddress() ? "hidden" : null });
  emit("voice");
});

listen("voice-notice", ({ key, name }) => toast(words(key, name)));
listen("voice-problem", (problem) => {
  // A dialog must not cover the cards of someone who did not just ask for anything.
  if (call.joined) toast(words(problem));
  else if (!byId("voice").open) byId("voice").showModal();
});

// A keyboard's focus follows to the button that takes the place of the one pressed.
let pressed = null;
on("click", "[data-voice-do]", (button) => (pressed = button));
listen("voice", () => {
  if (!pressed || pressed.offsetParent) return;
  const focusLost = [pressed, document.body].includes(document.activeElement);
  const buttons = [...(pressed.parentElement?.querySelectorAll(".voice-control") ?? [])];
  pressed = null;
  if (focusLost) buttons.find((button) => button.offsetParent)?.focus({ preventScroll: true });
});

const { seats, action } = takeOver();
call.seats = seats;
emit("voice");
ACTIONS[action]?.();
