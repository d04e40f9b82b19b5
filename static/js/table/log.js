import { announce, appendFollowing, byId, element, listen } from "../dom.js";

const KEPT = 400;

function write(lines) {
  const items = lines.map(([kind, text]) => element("li", kind, text));
  appendFollowing(byId("log"), items, KEPT);
}

listen("history", (lines) => {
  byId("log").replaceChildren();
  write(lines);
});

listen("frame", ({ lines }) => {
  if (lines.length) write(lines);
  for (const [, text] of lines) announce(text);
});

listen("updated", ({ gestures = [] }) => {
  for (const [, , text] of gestures) {
    write([["sena", text]]);
    announce(text);
  }
});
