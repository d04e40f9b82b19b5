// The hint button. A hint lasts as long as the question that it answers.
import { byId, listen, on } from "../dom.js";

// Somebody who stays this long may well want a hint, and the first would otherwise wait for a process to start.
const WAKE_AFTER_MS = 2000;

let hintedPrompt = null;
let waking = null;

const token = () => document.querySelector("meta[name=csrf-token]").content;
const mayCall = () => document.querySelector("#actions [data-call]:not([data-call=continue])") !== null;

// Run after every frame, because the buttons and cards may have been replaced.
function point() {
  const { suggests, cards = "" } = byId("hint").firstElementChild?.dataset ?? {};
  const button = suggests === "defer" ? "[data-defer]" : `[data-call="${suggests}"]`;
  const selectors = [button, ...cards.split(" ").map((card) => `button[data-card="${card}"]`)];
  for (const one of document.querySelectorAll("#actions button, button[data-card]")) {
    one.classList.toggle("suggested", one.matches(selectors.join()));
  }
}

function clear() {
  hintedPrompt = null;
  byId("hint").replaceChildren();
  point();
}

function wakeCoach() {
  if (!byId("ask-hint")?.offsetParent) return;
  // If this is lost, the first hint starts the process itself.
  fetch(byId("hint").dataset.wake, { method: "POST", headers: { "X-CSRFToken": token() } }).catch(() => {});
}

function refresh() {
  const layer = byId("hint");
  if (!byId("ask-hint") || !layer) return;
  // In the baize's grid it can keep clear of the partner and the player's cards at any size.
  if (!layer.parentElement.matches(".baize")) document.querySelector("#table .baize").append(layer);
  waking ??= setTimeout(wakeCoach, WAKE_AFTER_MS);
  byId("ask-hint").disabled = !mayCall();
  if (mayCall() && hintedPrompt === byId("table").dataset.prompt) point();
  else clear();
}

// Regions are rendered once for everyone, so they cannot carry the token themselves.
on("htmx:configRequest", "#table [hx-post]", (button, { detail }) => {
  detail.headers["X-CSRFToken"] = token();
  if (button.id === "ask-hint") detail.parameters.prompt = hintedPrompt = byId("table").dataset.prompt;
});

on("htmx:afterSwap", "#hint", refresh);

// "Tú dirás" leaves the prompt as it is, but the advice no longer holds.
on("click", "[data-defer]", () => byId("hint") && clear());

function dismiss() {
  clear();
  byId("ask-hint").focus();
}

on("click", "[data-dismiss-hint]", dismiss);
document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && byId("hint")?.firstElementChild && !document.querySelector("dialog[open]")) dismiss();
});
listen("frame", ({ lines = [] }) => {
  // Talk leaves the prompt as it is too, but changes the odds.
  if (lines.some(([kind]) => kind === "spoken")) hintedPrompt = null;
  refresh();
});
refresh();
