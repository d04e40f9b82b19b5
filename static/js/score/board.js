// The first screen: two pairs, four lances, and the end of a game.
import { byId, element, emit, listen, on } from "../dom.js";
import { toast } from "../toasts.js";
import { canRedo, canUndo, erase, newMatch, offerOf, redo, state, trouble, undo } from "./book.js";
import { config } from "./config.js";
import { all, enter, pairAround, setText, showCases } from "./page.js";
import { isAdentro, isOver } from "./rules.js";
import { betText, lanceName, lastLine, pairName, say, termsLine } from "./words.js";

const board = byId("board");

/** Counters that are there already stay, so that only new ones are seen to land. */
function heap(row, kind, count) {
  while (row.children.length > count) row.lastElementChild.remove();
  while (row.children.length < count) row.append(element("i", kind));
}

function drawPair(side, pair) {
  const { piedras, games, vacas, terms, ended } = state;
  heap(side.querySelector(".amarracos"), "amarraco", Math.floor(piedras[pair] / config.perAmarraco));
  heap(side.querySelector(".loose"), "piedra", piedras[pair] % config.perAmarraco);
  setText(side.querySelector("[data-games]"), games[pair]);
  setText(side.querySelector("[data-vacas]"), vacas[pair]);
  side.querySelector(".inside").hidden = Boolean(ended) || !isAdentro(piedras[pair], terms);
  side.classList.toggle("winner", ended?.pair === pair);
}

function drawLance(tile, lance) {
  const bet = state.bets[lance];
  const how = lance < state.counting ? "counted" : bet.how;
  const signs = { none: "–", open: `${bet.stake}?`, accepted: bet.stake, ordago: say("ordago") };
  const text = betText({ ...bet, how });
  tile.dataset.how = how;
  setText(tile.querySelector("b"), signs[how] ?? text);
  tile.setAttribute("aria-label", `${lanceName(lance)}: ${text}`);
}

function draw() {
  const { ended, terms, piedras } = state;
  for (const name of all("[data-name]")) setText(name, pairName(pairAround(name)));
  // A tournament's pairs may have full names, which take several lines.
  document.body.classList.toggle("long-names", state.names.some((name) => name.length > 24));
  for (const number of all("[data-piedras]")) setText(number, piedras[pairAround(number)]);
  all(".side", board).forEach(drawPair);
  all("[data-lance]", board).forEach(drawLance);
  showCases(board, ended ? "ended" : "playing", isOver(state) ? "over" : ended && "between", terms.length);
  setText(byId("terms-line"), termsLine(terms));
  setText(byId("last"), canUndo() ? lastLine() : say("begin"));
  setText(byId("outcome"), ended ? say(`won-${ended.unit}`, { pair: pairName(ended.pair) }) : "");
  setText(byId("spoken-score"), piedras.map((count, pair) => `${pairName(pair)} ${count}`).join(", "));
  setText(byId("trouble"), trouble ? say(trouble) : "");
  board.querySelector("[data-undo]").disabled = !canUndo();
  byId("redo").disabled = !canRedo();
  board.dataset.ended = ended?.unit ?? "";
  board.toggleAttribute("data-awake", !isOver(state));
  emit("mode");
}

export function takeBack() {
  const sent = isOver(state) && offerOf(state.key)?.sent;
  undo();
  if (sent && !isOver(state)) toast(say("club-keeps"));
}

function fromMenu(selector, action) {
  on("click", selector, (button) => {
    button.closest("dialog")?.close();
    action();
  });
}

listen("score", draw);
on("click", "[data-add]", (key) => enter({ type: "add", pair: pairAround(key), amount: Number(key.dataset.add) }));
on("click", "#next-game", () => enter({ type: "game" }));
on("click", "[data-undo]", takeBack);
fromMenu("#redo", redo);
fromMenu("[data-new-match]", () => enter(newMatch()));
fromMenu("#erase", erase);
