// Counts down to the moment when the table stops waiting: the turn clock, or the next deal.
import { serverTime } from "../connection.js";
import { byId, listen } from "../dom.js";

function tick() {
  const clock = byId("clock");
  if (!clock) return;
  const left = Math.ceil(Number(byId("table").dataset.deadline) - serverTime());
  clock.hidden = !(left > 0 && byId("actions").querySelector("[data-call]"));
  if (!clock.hidden) clock.textContent = left;
  clock.classList.toggle("short", left <= 5);
}

listen("frame", tick);
setInterval(tick, 500);
