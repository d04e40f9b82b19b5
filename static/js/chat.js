import { request } from "./connection.js";
import { announce, appendFollowing, byId, element, listen, on } from "./dom.js";

const KEPT = 200;
const BUBBLE_MS = 5000;

let unread = 0;
let newest = null;
// Kept until the server echoes it, so that a refused or lost line can be put back in the field.
let unconfirmed = "";
let wasCutOff = false;

const isVisible = () => byId("chat")?.offsetParent && !document.hidden;

function line({ name, text, mine }) {
  const item = element("li", mine ? "mine" : "");
  item.append(element("bdi", "speaker", name), element("bdi", "text", text));
  return item;
}

function bubble({ seat, text }) {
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

function receive({ whole, messages }) {
  const fresh = newest === null ? [] : messages.filter(({ id }) => id > newest);
  if (whole) byId("chat").replaceChildren();
  appendFollowing(byId("chat"), messages.map(line), KEPT);
  newest = Math.max(newest ?? 0, ...messages.map(({ id }) => id));
  for (const message of fresh) {
    bubble(message);
    if (message.mine) unconfirmed = "";
    else {
      unread += 1;
      announce(`${message.name}: ${message.text}`);
    }
  }
  if (whole && wasCutOff) giveBack();
  wasCutOff = false;
}

function giveBack() {
  byId("chat-input").value ||= unconfirmed;
  unconfirmed = "";
}

listen("updated", (update) => {
  if (update.chat) receive(update.chat);
  if (update.refused && unconfirmed && (update.about ?? "chat") === "chat") giveBack();
  if (update.chat || update.mode) showUnread();
});
listen("closed", () => (wasCutOff = unconfirmed !== ""));
listen("sheet", showUnread);
document.addEventListener("visibilitychange", showUnread);

on("submit", "#chat-form", (form, event) => {
  event.preventDefault();
  const field = byId("chat-input");
  if (!field.value.trim()) return;
  if (!request({ type: "chat", text: field.value })) return;
  unconfirmed = field.value;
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
