// The dialog of one lance's bets, and that of an órdago called from the board.
import { byId, listen, on } from "../dom.js";
import { askAmount } from "./amount.js";
import { state } from "./book.js";
import { all, enter, keepFocus, pairAround, setText, showCases } from "./page.js";
import { takesBets } from "./rules.js";
import { betText, lanceName, say } from "./words.js";

const dialog = byId("bets");
const ordago = byId("ordago");
let lance = 0;

function draw() {
  if (state.ended || state.counting) for (const one of [dialog, ordago]) one.close();
  const bet = state.bets[lance];
  const mayRaise = ["none", "open"].includes(bet.how) && bet.stake < state.terms.target;
  showCases(dialog, bet.how, mayRaise && "envido");
  // A dialog undoes only what it shows.
  dialog.querySelector("[data-undo]").disabled = state.last.lance !== lance || state.last.type === "count";
  setText(byId("bets-title"), lanceName(lance));
  setText(byId("bets-status"), betText(bet));
  for (const key of all("[data-envido]", dialog)) setText(key, say(bet.stake ? "raise" : "envido", { amount: key.dataset.envido }));
  for (const deje of all("[data-deje]", dialog)) setText(deje, `+${bet.deje}`);
  all("[data-refused-at]", ordago).forEach((key, one) => (key.disabled = !takesBets(state, one)));
}

export function openBets(chosen) {
  lance = chosen;
  draw();
  dialog.showModal();
  keepFocus();
}

const settle = (entry) => enter(entry) && dialog.close();

listen("score", draw);
on("click", "[data-lance]", (tile) => state.counting || openBets(Number(tile.dataset.lance)));
on("click", "[data-envido]", (key) => enter({ type: "envido", lance, amount: Number(key.dataset.envido) }));
on("click", "#other-bet", () => askAmount(lanceName(lance), { lance }));
on("click", "#raise-ordago", () => enter({ type: "ordago", lance }));
on("click", "#quiero", () => settle({ type: "quiero", lance }));
on("click", "[data-no-quiero]", (key) => settle({ type: "no_quiero", lance, pair: pairAround(key) }));
on("click", "[data-showdown]", (key) => enter({ type: "showdown", pair: pairAround(key) }));
on("click", "#clear-lance", () => enter({ type: "clear", lance, refund: true }));
on("click", "#bets [data-next-hand]", () => settle({ type: "hand" }));
on("click", "[data-refused-at]", (key) => {
  const at = Number(key.dataset.refusedAt);
  ordago.close();
  if (state.bets[at].how === "ordago" || enter({ type: "ordago", lance: at })) openBets(at);
});
