import { send } from "./connection.js";
import { announce, byId, element, listen, on } from "./dom.js";
import { appendFollowing, showNewest } from "./following.js";
import { afterPress } from "./presses.js";

const KEPT = 200;
const BUBBLE_MS = 5000;

let unread = 0;
let newest = null;
// By key, the lines that the server has not echoed yet. They are sent again on each new socket.
const outbox = new Map();
let caughtUp = false;

const isVisible = () => byId("chat")?.offsetParent && !document.hidden;

function line({ name, text, mine }) {
  const item = element("li", mine ? "mine" : "");
  item.append(element("bdi", "speaker", name), element("bdi", "text", text));
  return item;
}

export function bubble({ seat, text }) {
  const place = document.querySelector(`:is(.seat, .place)[data-seat="${seat}"]`);
  if (!place) return;
  place.querySelector(".chat-bubble")?.remove();
  const said = element("p", "chat-bubble");
  said.append(element("bdi", "", text));
  said.ariaHidden = "true";
  place.append(said);
  setTimeout(() => said.remove(), BUBBLE_MS);
}

function showUnread() {
  if (isVisible()) unread = 0;
  const badge = document.querySelector(".unread");
  if (badge) Object.assign(badge, { hidden: !unread, textContent: unread > 9 ? "9+" : unread });
}

/** `words` is a line's `text`, or its `phrase`, which shows as `label` until it has arrived. */
export function say(words, label = words.text) {
  const key = Math.random().toString(36).slice(2);
  const item = element("li", "mine pending");
  item.append(element("span", "speaker", byId("chat").dataset.sending), element("bdi", "", label));
  outbox.set(key, { message: { type: "chat", ...words, key }, item });
  byId("chat").append(item);
  showNewest(byId("chat"));
  if (caughtUp) send(outbox.get(key).message);
}

function settle(key) {
  outbox.get(key)?.item.remove();
  outbox.delete(key);
}

function receive({ whole, messages }) {
  const fresh = newest === null ? [] : messages.filter(({ id }) => id > newest);
  for (const { key } of messages) settle(key);
  if (whole) byId("chat").replaceChildren();
  appendFollowing(byId("chat"), [...messages.map(line), ...[...outbox.values()].map(({ item }) => item)], KEPT);
  newest = Math.max(newest ?? 0, ...messages.map(({ id }) => id));
  for (const message of fresh) {
    bubble(message);
    if (message.mine) continue;
    unread += 1;
    announce(`${message.name}: ${message.text}`);
  }
  if (!caughtUp) for (const { message } of outbox.values()) send(message);
  caughtUp = true;
}

// The server answers in order, so a refusal is about the oldest line that is waiting.
function giveBack() {
  const [{ message }] = outbox.values();
  settle(message.key);
  byId("chat-input").value = [byId("chat-input").value, message.text].filter(Boolean).join(" ");
}

listen("updated", (update) => {
  if (update.chat) receive(update.chat);
  if (update.refused && outbox.size && (update.about ?? "chat") === "chat") giveBack();
  if (update.chat || update.mode) showUnread();
  if (update.mode && byId("chat")) showNewest(byId("chat"));
});
listen("closed", () => afterPress(() => (caughtUp = false)));
listen("sheet", showUnread);
document.addEventListener("visibilitychange", showUnread);

// In the lobby the browser brings only the field above the keyboard, and not the lines over it.
addEventListener("resize", () => {
  if (document.activeElement === byId("chat-input")) byId("chat-sheet").scrollIntoView({ block: "end" });
});

on("submit", "#chat-form", (form, event) => {
  event.preventDefault();
  const field = byId("chat-input");
  if (field.value.trim()) say({ text: field.value });
  field.value = "";
});

on("click", "#emoji-toggle", (toggle) => {
  byId("emoji").hidden = !byId("emoji").hidden;
  toggle.ariaExpanded = !byId("emoji").hidden;
});

on("click", "[data-emoji]", ({ textContent }) => {
  const field = byId("chat-input");
  field.setRangeText(textContent, field.selectionStart, field.selectionEnd, "end");
});
