// The hand is picked in the page, so that no tap waits for the network. The server only weighs a full one.
import { byId, element, on } from "../dom.js";
import { toast } from "../toasts.js";

const HAND_SIZE = 4;

const form = byId("calculator");
const pack = [...byId("pack").content.children];
let held = form.elements.cards.value.split(" ").filter(Boolean);

const query = (fields = new FormData(form)) => String(new URLSearchParams([...fields]));
const nextOf = (number) => pack.find(({ dataset: { card } }) => card.slice(0, -1) === number && !held.includes(card));

function hold(cards) {
  const buttons = pack.filter((button) => cards.includes(button.dataset.card));
  const gaps = Array.from({ length: HAND_SIZE - buttons.length }, () => element("span", "gap"));
  held = buttons.map((button) => button.dataset.card);
  form.elements.cards.value = held.join(" ");
  byId("picked").replaceChildren(
    ...buttons.map((button, index) => Object.assign(button.cloneNode(), { id: `held-${index + 1}` })),
    ...gaps,
  );
  for (const button of form.querySelectorAll("[data-number]")) {
    const next = nextOf(button.dataset.number);
    if (next) Object.assign(button, { className: next.className, ariaLabel: next.dataset.name });
  }
  const stage = gaps.length ? "picking" : "picked";
  for (const part of form.querySelectorAll("[data-when]")) part.hidden = part.dataset.when !== stage;
  forgetFindings();
  ask();
}

function forgetFindings() {
  byId("findings").replaceChildren();
  byId("hand-name").replaceChildren();
}

function ask() {
  // The address follows, so that a hand can be reloaded or sent.
  history.replaceState(null, "", `?${query()}`);
  if (held.length === HAND_SIZE) form.dispatchEvent(new Event("weigh"));
}

on("click", "#calculator button", ({ dataset }, event) => {
  event.preventDefault();
  if (!dataset.number) {
    hold(dataset.card ? held.filter((card) => card !== dataset.card) : []);
    // The button that was pressed is gone.
    byId("pick-1").focus({ preventScroll: true });
  } else if (held.length < HAND_SIZE) {
    hold([...held, nextOf(dataset.number).dataset.card]);
  }
});

form.addEventListener("change", ask);

form.addEventListener("htmx:beforeSwap", ({ detail }) => {
  // Something was changed while this answer was on its way.
  if (query(detail.requestConfig.formData) !== query()) detail.shouldSwap = false;
});

form.addEventListener("htmx:afterSettle", () => {
  const focused = document.activeElement;
  if (focused === document.body || focused.closest("[hidden]")) byId("odds")?.focus({ preventScroll: true });
});

for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  form.addEventListener(failure, () => {
    forgetFindings();
    toast(form.dataset.failed);
  });
}
