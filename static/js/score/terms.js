// The pairs' names and the terms of the match.
import { byId, on } from "../dom.js";
import { newMatch, state } from "./book.js";
import { config } from "./config.js";
import { all, enter, showCases, showProblem } from "./page.js";
import { isOver, sameTerms } from "./rules.js";

const dialog = byId("terms");
const form = dialog.querySelector("form");
const saveButton = form.querySelector(".primary");
const nameFields = all("[name=pair_name]", form);
// That of the link which filled in the form.
let linkedFixture;
// Not `elements[name]`: one of the fields is called "length".
const fieldOf = (name) => form.elements.namedItem(name);
/** As Django writes a choice's value. */
const written = (value) => (typeof value === "boolean" ? (value ? "True" : "False") : String(value));

function chosen() {
  const valueOf = ([name, values]) => [name, values.find((value) => written(value) === fieldOf(name).value)];
  return { terms: Object.fromEntries(Object.entries(config.choices).map(valueOf)), names: nameFields.map(({ value }) => value.trim()) };
}

function open({ terms, names, fixture }, { asNewMatch = false } = {}) {
  linkedFixture = asNewMatch ? fixture : undefined;
  saveButton.hidden = asNewMatch;
  for (const name of Object.keys(config.choices)) fieldOf(name).value = written(terms[name]);
  nameFields.forEach((field, pair) => (field.value = names[pair] ?? ""));
  form.dispatchEvent(new Event("change", { bubbles: true }));
  showCases(dialog, isOver(state) && "over");
  dialog.showModal();
}

on("click", "[data-open-terms]", (button) => {
  button.closest("dialog")?.close();
  open(state);
});

form.addEventListener("change", () => showProblem(form, ""));

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (saveButton.hidden) return byId("start-with-terms").click();
  const { terms, names } = chosen();
  const same = sameTerms(terms, state.terms);
  if (same && names.every((name, pair) => name === state.names[pair])) return dialog.close();
  // A fixture's result keeps the names that it was played under.
  const startsAnother = isOver(state) && (!same || state.fixture);
  if (enter(startsAnother ? newMatch(terms, names) : { type: "terms", terms, names }, form)) dialog.close();
});

on("click", "#start-with-terms", () => {
  const { terms, names } = chosen();
  if (enter(newMatch(terms, names, linkedFixture), form)) dialog.close();
});

/** A tournament's link names its match after the "#". It only fills in the form, so no score is lost. */
export function offerLinkedMatch() {
  let linked;
  try {
    linked = JSON.parse(decodeURIComponent(location.hash.slice(1)));
  } catch {
    return;
  }
  history.replaceState(null, "", location.pathname);
  if (!linked?.terms || !linked.names) return;
  const sameNames = state.names.every((name, pair) => name === linked.names[pair]);
  const isOnTheBoard = !isOver(state) && (state.fixture && linked.fixture ? state.fixture === linked.fixture : sameNames);
  if (!isOnTheBoard) open(linked, { asNewMatch: true });
}
