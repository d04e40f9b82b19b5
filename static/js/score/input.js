// Double taps, and the keyboard.
import { byId, on } from "../dom.js";
import { toast } from "../toasts.js";
import { takeBack } from "./board.js";
import { redo, state } from "./book.js";
import { config } from "./config.js";
import { all, enter, keepFocus, pairAround } from "./page.js";
import { say } from "./words.js";

const FINGER_PX = 32;
/** Controls that are meant to be tapped in quick runs. Within one group, every tap counts. */
const RUNS = ["[data-digit], #rub-out, input, label", "[data-add]", "[data-undo]"];
let last = { time: -Infinity };

// Outside a run, the second half of a double tap does nothing, whatever has come to lie under the finger by then.
document.addEventListener(
  "click",
  (event) => {
    if (event.detail === 0) return;
    const { timeStamp: time, clientX: x, clientY: y } = event;
    const run = RUNS.find((controls) => event.target.closest(controls));
    const again = time - last.time < config.doubleTapMs && Math.hypot(x - last.x, y - last.y) < FINGER_PX;
    if (again && !(run && run === last.run)) {
      event.preventDefault();
      event.stopImmediatePropagation();
      // A run that ends the game must not go on to press "Next game".
      if (last.run) last.time = time;
      else if (event.target.closest("button")) toast(say("double-tap"));
    } else {
      last = { time, x, y, run };
    }
  },
  true,
);

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.repeat && key === "Enter") return event.preventDefault();
  if (event.repeat || event.altKey || target.matches("input:not([type=radio])")) return;
  if (event.ctrlKey || event.metaKey) {
    if (key.toLowerCase() !== "z") return;
    (event.shiftKey ? redo : takeBack)();
  } else if (document.querySelector("dialog[open]") || state.ended) {
    return;
  } else if (key === "ArrowLeft" || key === "ArrowRight") {
    all("[data-add='1']", byId("board"))[key === "ArrowLeft" ? 0 : 1].focus();
  } else if (/^[1-9]$/.test(key) && target.closest(".side")) {
    enter({ type: "add", pair: pairAround(target), amount: Number(key) });
  } else {
    return;
  }
  event.preventDefault();
  keepFocus();
});

// After all that the press does, which may be to hide its own button.
on("click", "button", (_, { detail }) => detail === 0 && keepFocus());
on("submit", "form", keepFocus);
