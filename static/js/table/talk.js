// The buttons that talk to the partner.
import { doubleTapMs, request } from "../connection.js";
import { byId, listen, on } from "../dom.js";

// As with the calls, a tap just after another, or on buttons that have just changed, was not meant for them.
let changedAt = -Infinity;
listen("swapped", ({ id }) => id === "phrases" && (changedAt = performance.now()));

on("click", "[data-phrase]", ({ dataset: { phrase } }) => {
  if (performance.now() - changedAt < doubleTapMs()) return;
  changedAt = performance.now();
  request({ type: "talk", phrase, prompt: byId("table").dataset.prompt });
});
