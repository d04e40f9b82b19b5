// The buttons that talk to the partner, and the characters' sayings.
import { bubble } from "../chat.js";
import { doubleTapMs, request } from "../connection.js";
import { byId, listen, on } from "../dom.js";

export const silenced = ([kind]) => kind === "saying" && document.body.dataset.sayings === "off";

listen("frame", ({ saying, skipped }) => {
  if (saying && !skipped && !silenced(["saying"])) bubble({ seat: saying[0], text: saying[1] });
});

// As with the calls, a tap just after another, or on buttons that have just changed, was not meant for them.
let changedAt = -Infinity;
listen("swapped", ({ id }) => id === "phrases" && (changedAt = performance.now()));

on("click", "[data-phrase]", ({ dataset: { phrase } }) => {
  if (performance.now() - changedAt < doubleTapMs()) return;
  changedAt = performance.now();
  request({ type: "talk", phrase, prompt: byId("table").dataset.prompt });
});
