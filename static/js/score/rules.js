// What each entry does to the score. tests/browser/test_score_rules.py holds it to the engine.
import { config } from "./config.js";

const PARES = 2;
export const LANCES = [0, 1, 2, 3];
/** Duples and duples, or 31 and 31. */
const MOST_VALUES = 6;

/** An entry that cannot be made. Its message is the key of the words that say why. */
export class Refusal extends Error {}

function need(holds, why = "moved-on") {
  if (!holds) throw new Refusal(why);
}

const between = (number, least, most) => Number.isInteger(number) && least <= number && number <= most;
const isPair = (pair) => pair === 0 || pair === 1;
const isKey = (key) => typeof key === "string" && /^[0-9a-f]{32}$/.test(key);
const isFixture = (fixture) => fixture === undefined || typeof fixture === "string";
const isDay = (day) => typeof day === "string" && /^\d{4}-\d\d-\d\d$/.test(day);
const areTwo = (values, test) => Array.isArray(values) && values.length === 2 && values.every(test);
const areNames = (names) => areTwo(names, (name) => typeof name === "string");
const areTerms = (terms) => Object.entries(config.choices).every(([name, values]) => values.includes(terms?.[name]));
export const isScore = (score) => areTwo(score, (won) => between(won, 0, 9)) && score[0] !== score[1];
export const isResult = (result) =>
  isKey(result?.key) && isDay(result.day) && areNames(result.names) && isScore(result.score) && isFixture(result.fixture);
export const sameTerms = (one, other) => Object.keys(config.choices).every((name) => one[name] === other[name]);
export const isOver = (state) => state.ended?.unit === "match";
export const isAdentro = (piedras, { target }) => target - config.perAmarraco <= piedras && piedras < target;
export const hasValues = (lance) => lance >= PARES;
export const takesBets = (state, lance) => !state.counting && ["none", "open", "ordago"].includes(state.bets[lance].how);

// A bet's `how` is none, open, ordago (these two wait for an answer), accepted or refused.
const noBet = () => ({ how: "none", stake: 0, deje: 0, pair: null });
// `counting` is the number of lances that the count has dealt with.
const newHand = () => ({ bets: LANCES.map(noBet), counting: 0 });
const newGame = () => ({ ...newHand(), piedras: [0, 0], ended: null });

/** The lance that the count pays next. A refused Grande or Chica has nothing left to pay. */
export const nextToCount = ({ bets, counting }) =>
  LANCES.find((lance) => lance >= counting && (hasValues(lance) || bets[lance].how !== "refused"));

/** What the count pays. `values` is the winners' pares or juego, or 1 for the Punto. */
export function worth({ bets }, lance, values) {
  const { how, stake } = bets[lance];
  const riding = how === "refused" ? 0 : stake;
  return hasValues(lance) ? riding + values : riding || 1;
}

/** What clearing the lance takes back. Some of it may have been taken away by hand. */
export function dejePaid({ bets, piedras }, lance) {
  const { how, deje, pair } = bets[lance];
  return how === "refused" ? Math.min(deje, piedras[pair]) : 0;
}

function raise(state, lance, how) {
  const bet = state.bets[lance];
  const extra = bet.stake && state.terms.extra_deje && hasValues(lance) ? 1 : 0;
  return Object.assign(bet, { how, deje: (bet.stake || 1) + extra });
}

function needBet(state, lance, ...hows) {
  need(!state.ended && LANCES.includes(lance) && !state.counting && hows.includes(state.bets[lance].how));
}

function pay(state, { pair, day }, amount) {
  state.last.amount = amount;
  state.piedras[pair] = Math.min(state.piedras[pair] + amount, state.terms.target);
  if (state.piedras[pair] === state.terms.target) winGame(state, pair, day, false);
}

function winGame(state, pair, day, byOrdago) {
  const { length, games_per_vaca: games, vacas_per_partida: vacas } = state.terms;
  let unit = "game";
  if (++state.games[pair] === (length === "game" ? 1 : games)) {
    unit = length === "partida" && ++state.vacas[pair] < vacas ? "vaca" : "match";
  }
  state.ended = { pair, unit, byOrdago };
  const { key, names, fixture } = state;
  const result = { key, day, names, fixture, score: [...(length === "partida" ? state.vacas : state.games)] };
  if (unit === "match" && isResult(result)) state.results.push(result);
}

function nextGame(state) {
  if (state.ended.unit === "vaca") state.games = [0, 0];
  Object.assign(state, newGame());
}

/** New terms may not end a game or the match, nor wipe out what has been won. */
function needRoom({ piedras, games, vacas, ended }, terms) {
  need(ended || Math.max(...piedras) < terms.target, "past-piedras");
  need(ended?.unit === "vaca" || Math.max(...games) < (terms.length === "game" ? 1 : terms.games_per_vaca), "past-games");
  need(Math.max(...vacas) < (terms.length === "partida" ? terms.vacas_per_partida : 1), "past-vacas");
}

// Each checks all that it needs before it changes anything.
const MOVES = {
  /** `fixture` is a tournament's name for the match, and goes back to it with the result. */
  match(state, { key, terms, names, fixture }) {
    need(isKey(key) && areTerms(terms) && areNames(names) && isFixture(fixture));
    Object.assign(state, newGame(), { key, terms, names, fixture, games: [0, 0], vacas: [0, 0] });
  },
  terms(state, { terms, names }) {
    need(areTerms(terms) && areNames(names));
    if (!sameTerms(terms, state.terms)) {
      need(!isOver(state));
      needRoom(state, terms);
      if (state.ended) nextGame(state);
    }
    Object.assign(state, { terms, names });
    for (const result of state.results) if (result.key === state.key) result.names = names;
  },
  add(state, entry) {
    need(!state.ended && isPair(entry.pair));
    need(between(entry.amount, 1, state.terms.target), "bad-amount");
    pay(state, entry, entry.amount);
  },
  subtract(state, { pair, amount }) {
    need(!state.ended && isPair(pair));
    need(between(amount, 1, state.terms.target), "bad-amount");
    need(amount <= state.piedras[pair], "too-few");
    state.piedras[pair] -= amount;
  },
  envido(state, { lance, amount }) {
    needBet(state, lance, "none", "open");
    need(state.bets[lance].stake < state.terms.target);
    need(between(amount, config.minimumBet, state.terms.target), "bad-bet");
    state.last.amount = raise(state, lance, "open").stake += amount;
  },
  ordago(state, { lance }) {
    needBet(state, lance, "none", "open");
    raise(state, lance, "ordago");
  },
  quiero(state, { lance }) {
    needBet(state, lance, "open");
    state.bets[lance].how = "accepted";
    state.last.amount = state.bets[lance].stake;
  },
  /** `pair` made the last bet, so it takes the deje and the lance. */
  no_quiero(state, entry) {
    needBet(state, entry.lance, "open", "ordago");
    need(isPair(entry.pair));
    const bet = Object.assign(state.bets[entry.lance], { how: "refused", pair: entry.pair });
    pay(state, entry, bet.deje);
  },
  /** An accepted órdago. The piedras stay as they stood. */
  showdown(state, { pair, day }) {
    need(!state.ended && isPair(pair));
    winGame(state, pair, day, true);
  },
  /** With no `pair`, the lance pays nothing. */
  count(state, entry) {
    const { lance, pair, values } = entry;
    need(!state.ended && lance === nextToCount(state) && state.bets.every(({ how }) => how !== "ordago"));
    if (pair !== undefined) {
      need(isPair(pair) && state.bets[lance].pair !== 1 - pair);
      need(!hasValues(lance) || between(values, 1, MOST_VALUES));
      pay(state, entry, worth(state, lance, values));
    }
    state.counting = lance + 1;
    if (state.counting === LANCES.length) Object.assign(state, newHand());
  },
  /** Stored entries with no `refund` left the deje paid, and the scores that follow them depend on that. */
  clear(state, { lance, refund }) {
    needBet(state, lance, "open", "ordago", "accepted", "refused");
    const { pair } = state.bets[lance];
    const amount = refund ? dejePaid(state, lance) : 0;
    if (amount) state.piedras[pair] -= amount;
    Object.assign(state.last, { pair, amount });
    state.bets[lance] = noBet();
  },
  hand(state) {
    need(!state.ended);
    Object.assign(state, newHand());
  },
  game(state) {
    need(state.ended && !isOver(state));
    nextGame(state);
  },
  dismiss(state, { keys }) {
    need(Array.isArray(keys));
    state.results = state.results.filter(({ key }) => !keys.includes(key));
  },
};

/** Changes `state`, or throws a Refusal and leaves it as it was. */
export function apply(state, entry) {
  need(typeof entry?.type === "string" && Object.hasOwn(MOVES, entry.type) && (state.key || entry.type === "match"));
  const { last } = state;
  state.last = { ...entry };
  try {
    MOVES[entry.type](state, entry);
  } catch (error) {
    state.last = last;
    throw error;
  }
}

/** The state after a log, and the entries of it that could be made. `earlier` are results from before it. */
export function replay(log, earlier = []) {
  const state = { results: structuredClone(earlier) };
  const sound = log.filter((entry) => {
    try {
      apply(state, entry);
      return true;
    } catch (error) {
      if (error instanceof Refusal) return false;
      throw error;
    }
  });
  return { state, sound };
}
