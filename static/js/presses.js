// An update between a press and its release would replace the button, and the tap would be lost.

const LONGEST_PRESS_MS = 1000;
// On a touch screen the click comes a moment after the finger lifts, if it comes at all.
const CLICK_MS = 100;

/** @type {(() => void)[] | null} */
let held = null;
let timer = 0;

/** @param {number} milliseconds */
function releaseIn(milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(() => {
    const updates = held ?? [];
    held = null;
    for (const update of updates) update();
  }, milliseconds);
}

/** @param {() => void} update */
export function afterPress(update) {
  if (held) held.push(update);
  else update();
}

/** @param {Event} event */
function press({ target }) {
  if (!(target instanceof Element && target.closest("a, button, label, summary"))) return;
  held ??= [];
  releaseIn(LONGEST_PRESS_MS);
}

addEventListener("pointerdown", press, true);
addEventListener("pointerup", () => releaseIn(CLICK_MS), true);
for (const end of ["click", "pointercancel"]) addEventListener(end, () => releaseIn(0), true);

// A poll's answer is dropped instead, since the next one brings it again. A call to a table comes only once.
document.addEventListener("htmx:beforeOnLoad", (event) => {
  const { elt, xhr } = /** @type {CustomEvent} */ (event).detail;
  const isPoll = elt.matches('[hx-trigger*="every"], [hx-trigger="outdated"]');
  if (held && isPoll && !xhr.getResponseHeader("HX-Redirect")) event.preventDefault();
});
