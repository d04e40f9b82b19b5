// Shows the seconds left in each element whose `data-until` is a time on the server's clock.
import { serverTime } from "./connection.js";
import { listen } from "./dom.js";

function tick() {
  for (const figure of document.querySelectorAll("[data-until]")) {
    figure.textContent = Math.max(1, Math.ceil(Number(figure.dataset.until) - serverTime()));
  }
}

// The server's time is known from its first message.
let timer;
listen("updated", () => {
  timer ??= setInterval(tick, 500);
  tick();
});
listen("frame", tick);
