// A call cannot outlive its page. After a change of language it starts again; otherwise the page says that it ended.
import { emit, listen, on } from "../dom.js";
import { call, microphone, rejoin } from "./call.js";

const KEY = `mus-voice-left ${location.pathname}`;
let comingBack = false;
let greeted = false;

function note(value) {
  try {
    const before = JSON.parse(sessionStorage.getItem(KEY));
    sessionStorage.setItem(KEY, JSON.stringify(value));
    return before;
  } catch {
    return null;
  }
}

on("submit", "form.languages", () => (comingBack = true));
listen("closed", () => (greeted = false));
listen("voice-leaving", () => note({ comingBack, microphone: microphone() }));

// Not "open", which may be over before this module has loaded.
listen("message", () => {
  if (greeted) return;
  greeted = true;
  const left = note(null);
  if (!left || call.joined) return;
  if (!left.comingBack) emit("voice-notice", { key: "ended" });
  else rejoin(left.microphone);
});
