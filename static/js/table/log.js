import { announce, byId, element, listen } from "../dom.js";
import { appendFollowing } from "../following.js";
import { toast } from "../toasts.js";
import { silenced } from "./talk.js";

const KEPT = 400;

function write(lines) {
  const items = lines.filter((line) => !silenced(line)).map(([kind, text]) => element("li", kind, text));
  appendFollowing(byId("log"), items, KEPT);
}

listen("history", (lines) => {
  byId("log").replaceChildren();
  write(lines);
});

listen("frame", ({ lines }) => {
  if (lines.length) write(lines);
  // Screen readers hear a toast too.
  for (const [kind, text] of lines.filter((line) => !silenced(line))) (kind === "happened" ? toast : announce)(text);
});

listen("updated", ({ gestures = [] }) => {
  for (const [, , text] of gestures) {
    write([["sena", text]]);
    announce(text);
  }
});
