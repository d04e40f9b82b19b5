// Explains the first seña and the first red eye that a browser sees at a table.
import { announce } from "../dom.js";

const TICK_MS = 250;
const READING_MS = 7000;
const CAUSES = { "tip-sena": ".seat:not(.bottom) .note", "tip-eye": ".watching-you" };
const BUSY = ".advice, .lesson p, .sheet.open, dialog[open], .counting, .result, .ledger .open span:not(:empty)";

/** @type {HTMLElement | undefined} */
let tip;
let leftMs = 0;

/**
 * True only once. A browser that cannot remember gets no tips, rather than the same at every visit.
 * @param {string} id
 */
function isFirst(id) {
  try {
    if (localStorage.getItem(`mus-${id}`)) return false;
    localStorage.setItem(`mus-${id}`, "seen");
    return true;
  } catch {
    return false;
  }
}

function showNext() {
  const { content } = /** @type {HTMLTemplateElement} */ (document.getElementById("tips"));
  for (const [id, selector] of Object.entries(CAUSES)) {
    const cause = document.querySelector(selector);
    const words = content.getElementById(id);
    if (!cause || !words || !isFirst(id)) continue;
    tip = words;
    tip.querySelector("b")?.append(`${cause.closest(".seat")?.querySelector("bdi")?.textContent}: ${cause.textContent}.`);
    document.querySelector(".baize")?.append(tip);
    announce(tip.textContent);
    leftMs = READING_MS;
    return;
  }
}

setInterval(() => {
  const busy = document.hidden || document.querySelector(BUSY) !== null;
  if (tip?.isConnected) {
    tip.hidden = busy;
    if (!busy) leftMs -= TICK_MS;
    if (leftMs <= 0) tip.remove();
  } else if (!busy) showNext();
}, TICK_MS);
