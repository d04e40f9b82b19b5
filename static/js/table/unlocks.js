// Shows unlocked achievements one at a time. They come in a region of the game's last frame.
import { listen } from "../dom.js";
import { toastsInView } from "../toasts.js";

const SHOWN_MS = 3500;

const inbox = Object.assign(document.createElement("div"), { id: "unlocks", hidden: true });
document.body.append(inbox);
const waiting = [];
let showing = null;

function showNext() {
  showing?.remove();
  // A toast that nobody can see waits for the player to come back.
  showing = document.hidden ? null : waiting.shift();
  if (!showing) return;
  toastsInView().append(showing);
  setTimeout(showNext, SHOWN_MS);
}

listen("swapped", (region) => {
  if (region !== inbox) return;
  waiting.push(...inbox.children);
  inbox.replaceChildren();
  if (!showing) showNext();
});
document.addEventListener("visibilitychange", () => showing || showNext());
