// The score is a log of entries in localStorage, and all else follows from replaying it. Undo drops the last.
import { emit } from "../dom.js";
import { config } from "./config.js";
import { apply, isOver, isResult, isScore, replay } from "./rules.js";

const STORED = "mus-score";
const VERSION = 1;

// `offers` says by key what a club was offered, and whether it has it. No undo changes that.
let book;
// The text that this tab last read or wrote.
let seen;
export let state;
/** What is wrong with the storage, as the key of its words, or null. */
export let trouble = null;

const pad = (number) => String(number).padStart(2, "0");
const newKey = () => Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
const listIn = (value) => (Array.isArray(value) ? value : []);

function today() {
  const now = new Date();
  return `${now.getFullYear()}-${pad(now.getMonth() + 1)}-${pad(now.getDate())}`;
}

export const newMatch = (terms = state.terms, names = state.names, fixture) => ({ type: "match", key: newKey(), terms, names, fixture });
export const canUndo = () => book.log.length > 1;
export const canRedo = () => book.undone.length > 0;
export const offerOf = (key) => book.offers[key];
export const unsent = () => state.results.filter(({ key }) => !offerOf(key)?.sent);

function parsed(text) {
  try {
    const stored = JSON.parse(text);
    return stored?.version === VERSION ? stored : {};
  } catch {
    return {};
  }
}

/** Takes all that is sound, and says so if anything was not. */
function load(text) {
  const stored = parsed(text);
  const earlier = listIn(stored.earlier).filter(isResult);
  const offers = Object.fromEntries(Object.entries(stored.offers ?? {}).filter(([, offer]) => isScore(offer?.score)));
  const log = listIn(stored.log);
  const first = replay(log.slice(0, 1)).sound.length ? [] : [newMatch(config.usualTerms, ["", ""])];
  const replayed = replay([...first, ...log], earlier);
  state = replayed.state;
  book = { version: VERSION, earlier, log: replayed.sound, undone: listIn(stored.undone), offers };
  const whole = !first.length && book.log.length === log.length && earlier.length === stored.earlier?.length;
  trouble = text === null || whole ? null : "damaged";
}

/** Catches up with other tabs. */
export function refresh() {
  let text = seen ?? null;
  try {
    text = localStorage.getItem(STORED);
  } catch {
    // Storage is switched off. The first entry will say so.
  }
  if (text === seen) return;
  load((seen = text));
  emit("score");
}

function stored(candidate) {
  const text = JSON.stringify(candidate);
  try {
    localStorage.setItem(STORED, text);
  } catch {
    return false;
  }
  [book, seen] = [candidate, text];
  return true;
}

/** Gives up the undoing of earlier matches, and keeps their unsent results. */
function madeRoom() {
  const start = book.log.findLastIndex(({ type }) => type === "match");
  if (start === 0) return false;
  const earlier = replay(book.log.slice(0, start), book.earlier).state.results.filter(({ key }) => !offerOf(key)?.sent);
  const keys = [state.key, ...earlier.map(({ key }) => key), ...book.undone.map((entry) => entry?.key)];
  const offers = Object.fromEntries(Object.entries(book.offers).filter(([key]) => keys.includes(key)));
  if (!stored({ ...book, earlier, offers, log: book.log.slice(start) })) return false;
  ({ state } = replay(book.log, earlier));
  return true;
}

function save() {
  if (stored(book)) trouble = null;
  else trouble = madeRoom() ? "made-room" : "unsaved";
  emit("score");
}

/** Throws a Refusal if the entry cannot be made. */
export function write(entry) {
  refresh();
  const day = today();
  const wasOver = isOver(state);
  apply(state, { ...entry, day });
  book.log.push(isOver(state) && !wasOver ? { ...entry, day } : entry);
  book.undone = [];
  save();
}

export function undo() {
  refresh();
  if (!canUndo()) return;
  book.undone.push(book.log.pop());
  ({ state } = replay(book.log, book.earlier));
  save();
}

export function redo() {
  refresh();
  if (!canRedo()) return;
  ({ state, sound: book.log } = replay([...book.log, book.undone.pop()], book.earlier));
  save();
}

export function noteOffer({ key, score }) {
  refresh();
  if (offerOf(key)?.sent) return;
  book.offers[key] = { score, sent: false };
  save();
}

export function noteSent({ key, score }) {
  refresh();
  // An answer can come after everything has been erased.
  if (key !== state.key && !state.results.some((result) => result.key === key)) return;
  book.offers[key] = { score: offerOf(key)?.score ?? score, sent: true };
  save();
}

export function erase() {
  load(null);
  save();
}

addEventListener("storage", refresh);
// A page that was frozen, or kept for the Back button, hears of no changes.
addEventListener("pageshow", refresh);
document.addEventListener("visibilitychange", refresh);
