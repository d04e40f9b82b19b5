// A result is kept on the phone from when it is saved until the server has answered, since bars have bad signal.
// The offline page runs this too, from the service worker's cache, so it imports nothing.

/**
 * @typedef {object} Kept
 * @property {number} at when it was saved
 * @property {string} address its match's page, which has one kept result at most
 * @property {string} body the form
 * @property {string} label the pairs and the score
 * @property {string} [held] why it waits for its sender, if it does
 */

const PREFIX = "mus-outbox:";
const RETRY_MS = 5000;
const SLOW_MS = 2000;
const PATIENCE_MS = 15_000;

/** @type {Map<string, Kept>} Those that storage refused, which last only as long as the page. */
const unstored = new Map();
/** @type {Set<number>} */
const underWay = new Set();
/** @type {Map<string, string>} By address, what has arrived late. */
const arrived = new Map();
/** The label of the result about which the page is asking a question. */
let askedAbout = "";

/** @returns {Kept[]} the oldest first */
function allKept() {
  const kept = [...unstored.values()];
  try {
    for (const [key, json] of Object.entries(localStorage)) if (key.startsWith(PREFIX)) kept.push(JSON.parse(json));
  } catch {
    // Storage is switched off.
  }
  return kept.sort((a, b) => a.at - b.at);
}

/** @param {Kept} kept */
function keep(kept) {
  forget(kept);
  try {
    localStorage.setItem(PREFIX + kept.address, JSON.stringify(kept));
  } catch {
    unstored.set(kept.address, kept);
  }
}

/** @param {Kept} kept */
function forget({ address }) {
  unstored.delete(address);
  try {
    localStorage.removeItem(PREFIX + address);
  } catch {
    // Storage is switched off.
  }
}

/**
 * @param {"kept" | "held" | "arrived"} state
 * @param {string} label
 * @param {string} [detail]
 */
function notice(state, label, detail) {
  const template = /** @type {HTMLTemplateElement} */ (document.getElementById(`outbox-${state}`));
  const made = /** @type {HTMLElement} */ (template.content.children[0].cloneNode(true));
  made.querySelector("b")?.append(label);
  if (detail) made.querySelector("span")?.replaceChildren(detail);
  return made;
}

/** @param {Kept} kept */
function noticeOf(kept) {
  const made = notice(kept.held === undefined ? "kept" : "held", kept.label, kept.held);
  const typed = [...new URLSearchParams(kept.body)].filter(([name]) => /^(games_.|key)$/.test(name));
  made.querySelector("a")?.setAttribute("href", `${kept.address}?${new URLSearchParams(typed)}`);
  made.querySelector("button")?.addEventListener("click", () => {
    forget(kept);
    draw();
  });
  return made;
}

function draw() {
  const box = document.getElementById("outbox");
  if (!box) return;
  const [kept, late] = [allKept(), [...arrived.values()]];
  const shown = JSON.stringify([kept, late]);
  // Drawing the same again would take the focus off a button, and have a screen reader repeat it.
  if (box.dataset.shown === shown) return;
  box.dataset.shown = shown;
  box.replaceChildren(...kept.map(noticeOf), ...late.map((label) => notice("arrived", label)));
}

/**
 * @param {Kept} kept
 * @returns {Promise<string | Element | null>} where to go once it is saved, or the page that asks or refuses, or null to try again
 */
async function post({ address, body }) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  try {
    const response = await fetch(address, {
      method: "POST",
      body: new URLSearchParams(body),
      headers: { "Mus-Outbox": "1" },
      redirect: "error",
      signal: patience.signal,
    });
    if (response.status >= 500) return null;
    if (response.headers.get("Content-Type") === "application/json") return (await response.json()).to;
    return new DOMParser().parseFromString(await response.text(), "text/html").querySelector("main.page");
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

/**
 * The server takes a second copy as it took the first, and refuses one that a newer result has overtaken.
 * @param {Kept} kept
 * @param {boolean} [watched] whether its sender is waiting for the answer
 */
async function send(kept, watched = false) {
  underWay.add(kept.at);
  const answer = await post(kept);
  underWay.delete(kept.at);
  if (!allKept().some(({ at }) => at === kept.at)) return;
  if (typeof answer === "string") {
    forget(kept);
    if (watched || location.pathname === kept.address) return location.assign(answer);
    arrived.set(kept.address, kept.label);
  } else if (answer && watched) {
    forget(kept);
    askedAbout = kept.label;
    show(answer, kept.address);
  } else if (answer) {
    keep({ ...kept, held: answer.querySelector("[role=alert]")?.textContent ?? "" });
  }
  draw();
}

/**
 * @param {Element} page
 * @param {string} address
 */
function show(page, address) {
  document.querySelector("main")?.replaceWith(page);
  history.replaceState(null, "", address);
  page.setAttribute("tabindex", "-1");
  /** @type {HTMLElement} */ (page).focus();
  scrollTo(0, 0);
}

async function sendAll() {
  for (const kept of allKept()) {
    if (navigator.onLine && !document.hidden && kept.held === undefined && !underWay.has(kept.at)) await send(kept);
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement | null} button
 * @returns {Kept}
 */
function read(form, button) {
  const fields = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
  if (button?.name) fields.append(button.name, button.value);
  const { a, b } = form.dataset;
  const label = fields.has("games_a") ? `${a} ${fields.get("games_a")}–${fields.get("games_b")} ${b}` : `${a} – ${b}: ${button?.textContent}`;
  return { at: Date.now(), address: new URL(form.action).pathname, body: fields.toString(), label: a === undefined ? askedAbout : label };
}

document.addEventListener("submit", async (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (!form.matches("[data-outbox]") || event.defaultPrevented) return;
  event.preventDefault();
  const kept = read(form, /** @type {HTMLButtonElement | null} */ (event.submitter));
  keep(kept);
  arrived.delete(kept.address);
  // A dialog is for when the connection is known to be lost, so nobody waits at it.
  const dialog = form.closest("dialog");
  dialog?.close();
  const showKept = () => {
    draw();
    if (allKept().length) document.getElementById("outbox")?.scrollIntoView({ block: "nearest" });
  };
  const slow = setTimeout(showKept, dialog ? 0 : SLOW_MS);
  await send(kept, !dialog);
  clearTimeout(slow);
  form.removeAttribute("aria-busy");
  showKept();
});

addEventListener("online", sendAll);
addEventListener("storage", draw);
document.addEventListener("visibilitychange", sendAll);
setInterval(sendAll, RETRY_MS);
draw();
sendAll();

export {};
