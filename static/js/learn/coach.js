// The hint button. A hint lasts as long as the question that it answers.
import { byId, listen, on } from "../dom.js";

let hintedPrompt = null;

function clear() {
  byId("hint")?.replaceChildren();
  for (const marked of document.querySelectorAll(".suggested")) marked.classList.remove("suggested");
}

const mayCall = () => document.querySelector("#actions [data-call]:not([data-call=continue])") !== null;

function refresh() {
  if (!byId("ask-hint")) return;
  byId("ask-hint").disabled = !mayCall();
  if (!mayCall() || hintedPrompt !== byId("table").dataset.prompt) clear();
}

// Regions are rendered once for everyone, so they cannot carry the token themselves.
on("htmx:configRequest", "#table [hx-post]", (button, { detail }) => {
  detail.headers["X-CSRFToken"] = document.querySelector("meta[name=csrf-token]").content;
  if (button.id === "ask-hint") detail.parameters.prompt = hintedPrompt = byId("table").dataset.prompt;
});

on("htmx:afterSwap", "#hint", (hint) => {
  const { suggests, cards = "" } = hint.firstElementChild.dataset;
  for (const card of cards.split(" ")) document.querySelector(`button[data-card="${card}"]`)?.classList.add("suggested");
  document.querySelector(`[data-call="${suggests}"]`)?.classList.add("suggested");
  refresh();
});

on("click", "[data-dismiss-hint]", () => {
  clear();
  byId("ask-hint").focus();
});
listen("frame", refresh);
refresh();
