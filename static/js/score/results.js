// Finished matches, kept until a club has them or they are dismissed.
import { byId, listen, on } from "../dom.js";
import { noteOffer, noteSent, offerOf, state, unsent } from "./book.js";
import { config } from "./config.js";
import { all, enter, setText } from "./page.js";
import { isOver } from "./rules.js";
import { pairName, say, scoreText } from "./words.js";

const PATIENCE_MS = 8000;

const dialog = byId("results");
const list = byId("results-list");
let reachable = true;
let listed = "";
// The key of the finished match that is on the board.
let offered = null;

const resultOf = (element) => state.results.find(({ key }) => key === element.closest("[data-result]").dataset.result);

function addressOf({ key, day, names, fixture, score: [games_a, games_b] }) {
  const pairs = { name_a: pairName(0, names), name_b: pairName(1, names) };
  return `${config.clubs.send}?${new URLSearchParams({ games_a, games_b, played_on: day, key, ...pairs, ...(fixture && { fixture }) })}`;
}

function rowOf(result) {
  const row = byId("result-row").content.firstElementChild.cloneNode(true);
  // Not Intl: Chrome has no Basque dates.
  const [year, month, day] = result.day.split("-");
  row.dataset.result = result.key;
  all("bdi", row).forEach((name, pair) => setText(name, pairName(pair, result.names)));
  setText(row.querySelector("b"), scoreText(result.score));
  setText(row.querySelector("time"), say("date", { year, month, day }));
  row.querySelector("a").href = addressOf(result);
  return row;
}

function drawOffer() {
  const result = isOver(state) && state.results.find(({ key }) => key === state.key);
  const offer = result && offerOf(result.key);
  const link = byId("send");
  link.hidden = !result || Boolean(offer?.sent);
  let note = "";
  if (offer?.sent) {
    const score = scoreText(offer.score);
    note = say(score === scoreText(result.score) ? "sent" : "sent-otherwise", { score });
  } else if (result) {
    link.dataset.result = result.key;
    link.href = addressOf(result);
    if (!reachable) note = say("kept");
  }
  setText(byId("offer-note"), note);
  const before = offered;
  offered = result ? result.key : null;
  if (offered && offered !== before) ask();
}

function draw() {
  const waiting = unsent().reverse();
  if (listed !== JSON.stringify(waiting)) list.replaceChildren(...waiting.map(rowOf));
  listed = JSON.stringify(waiting);
  if (!waiting.length) dialog.close();
  byId("open-results").hidden = !waiting.length;
  setText(byId("unsent-count"), waiting.length);
  byId("dismiss-all").hidden = waiting.length < 2;
  byId("results-offline").hidden = reachable;
  drawOffer();
}

function setReachable(now) {
  reachable = now;
  draw();
}

function askAbout({ key }) {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE_MS);
  return fetch(config.clubs.sent.replace("KEY", key), { cache: "no-store", signal: patience.signal }).catch(() => null);
}

/** Only a plain yes drops a result. Whatever else comes, it is kept and asked about again. */
async function ask() {
  for (const result of unsent().reverse()) {
    const response = await askAbout(result);
    const answered = response !== null && response.status < 500;
    // The connection may have gone while the answer was on its way.
    setReachable(answered && navigator.onLine);
    if (!answered) return;
    const answer = await response.json().catch(() => null);
    if (response.ok && answer?.sent === true) noteSent(result);
  }
}

listen("score", draw);
for (const type of ["click", "auxclick", "contextmenu"]) on(type, "[data-send]", (link) => noteOffer(resultOf(link)));
on("click", "[data-dismiss]", (button) => enter({ type: "dismiss", keys: [resultOf(button).key] }));
on("click", "#dismiss-all", () => enter({ type: "dismiss", keys: unsent().map(({ key }) => key) }));
on("click", "#open-results", ask);
addEventListener("pageshow", ask);
addEventListener("online", ask);
addEventListener("offline", () => setReachable(false));
document.addEventListener("visibilitychange", () => document.hidden || ask());
