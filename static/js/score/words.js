// The page's words, from templates/score/_words.html.
import { byId } from "../dom.js";
import { state } from "./book.js";

const WORDS = new Map([...byId("score-words").children].map((line) => [line.dataset.key, line.textContent]));

export const say = (key, values = {}) => WORDS.get(key).replace(/\{(\w+)\}/g, (_, name) => values[name]);
export const pairName = (pair, names = state.names) => names[pair] || say(`pair-${pair}`);
export const lanceName = (lance) => say(`lance-${lance}`);
export const scoreText = (score) => score.join("–");
export const whyNot = (refusal) => say(refusal.message, { target: state.terms.target });

export function termsLine({ target, length, games_per_vaca: games, vacas_per_partida: vacas, extra_deje: extra }) {
  const parts = [say("target", { count: target }), say(`length-${length}`, { games, vacas })];
  return [...parts, ...(extra ? [say("extra-deje")] : [])].join("\u00a0· ");
}

export const betText = ({ how, stake }) => say(`bet-${how}`, { stake });

/** The last entry, which is what Undo takes back. */
export function lastLine() {
  const { type, pair, lance, amount } = state.last;
  const gain = () => (pair === undefined ? say("nothing") : `+${amount} ${pairName(pair)}`);
  const loss = () => `−${amount} ${pairName(pair)}`;
  const lines = {
    add: gain,
    subtract: loss,
    envido: () => `${lanceName(lance)} · ${betText({ how: "open", stake: amount })}`,
    ordago: () => `${lanceName(lance)} · ${betText({ how: "ordago" })}`,
    quiero: () => `${lanceName(lance)} · ${betText({ how: "accepted", stake: amount })}`,
    no_quiero: () => `${lanceName(lance)} · ${betText({ how: "refused" })} · ${gain()}`,
    count: () => `${lanceName(lance)} · ${gain()}`,
    clear: () => `${lanceName(lance)} · ${betText({ how: "none" })}${amount ? ` · ${loss()}` : ""}`,
    showdown: () => `${say("ordago")} · ${pairName(pair)}`,
  };
  return lines[type]?.() ?? say(`did-${type}`);
}
