// A booked room: its time in the reader's zone, and what shows `data-before` or `data-from` a time on the server's clock.
import { serverTime } from "./connection.js";
import { byId, listen } from "./dom.js";

const all = (selector) => document.querySelectorAll(selector);

const DAY = 24 * 3600;

function onTheClock(seconds, { dataset }) {
  if (seconds > 2 * DAY) return dataset.days.replace("{days}", Math.round(seconds / DAY));
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const parts = hours ? [hours, minutes, seconds % 60] : [minutes, seconds % 60];
  return parts.map((part, index) => String(part).padStart(index ? 2 : 1, "0")).join(":");
}

function tick() {
  const now = serverTime();
  for (const part of all("[data-from]")) part.hidden = now < Number(part.dataset.from);
  for (const part of all("[data-before]")) {
    const left = Math.ceil(Number(part.dataset.before) - now);
    part.hidden = left <= 0;
    const clock = part.querySelector("[role=timer]");
    if (left > 0) clock.textContent = onTheClock(left, clock);
  }
  // The rival may come back while the question is open.
  if (byId("claim-walkover")?.hidden !== false) byId("walkover").close();
}

function showLocalTime() {
  // Chrome has no Basque dates, and would write another language's. en-ZA's figures are in the Basque order.
  const [known] = Intl.DateTimeFormat.supportedLocalesOf(document.body.dataset.dates);
  const style = { dateStyle: known ? "medium" : "short", timeStyle: "short" };
  for (const time of all("#heading time")) {
    time.textContent = new Date(time.dateTime).toLocaleString(known ?? "en-ZA", style);
  }
}

// The server's time is known from its first message.
let timer;
listen("updated", () => {
  timer ??= setInterval(tick, 500);
  tick();
});
listen("swapped", ({ id }) => id === "heading" && showLocalTime());
showLocalTime();
