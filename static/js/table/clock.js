// Counts down to the moment when the table stops waiting: the turn clock, or the next deal.
import { serverTime } from "../connection.js";
import { byId, listen } from "../dom.js";

function tick() {
  const clock = byId("clock");
  const left = clock ? Math.ceil(Number(byId("table").dataset.deadline) - serverTime()) : 0;
  const running = left > 0 && byId("actions").querySelector("[data-call]") !== null;
  if (clock) {
    clock.hidden = !running;
    if (running) clock.textContent = left;
    clock.classList.toggle("short", left <= 5);
  }
  // Sheets and dialogs cover the question and the clock, so their headers repeat both.
  for (const flag of document.querySelectorAll(".turn-flag")) {
    flag.hidden = !document.querySelector(".caption .yours");
    flag.lastElementChild.textContent = running ? left : "";
    flag.classList.toggle("short", running && left <= 5);
  }
}

listen("frame", tick);
setInterval(tick, 500);
