// Tells the room that its player will be back from another tab, so that a rematch waits for them.
import { send } from "./connection.js";
import { on } from "./dom.js";

let out = false;

function step(away) {
  if (away || out) send({ type: "step_out", out: away });
  out = away;
}

on("click", "a[target=_blank]", () => step(true));
document.addEventListener("visibilitychange", () => document.hidden || step(false));
for (const sign of ["pointerdown", "keydown"]) document.addEventListener(sign, () => step(false));
// Capturing, to be heard before the socket is let go.
addEventListener("pagehide", () => step(false), true);

// The page comes straight back, and its arrival ends the wait.
on("submit", "form.languages", () => {
  step(true);
  out = false;
});
