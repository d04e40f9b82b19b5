// "Hide my IP address". The server keeps it with the player, because Safari clears a site's storage after a week.
import { byId, emit, listen, on } from "../dom.js";
import { toast } from "../toasts.js";
import { choices, choose } from "./choices.js";

const box = byId("voice-relay-only");
let saves = Promise.resolve();
let unsaved = 0;

export const hidesAddress = () => box.checked;
export const hasRelay = () => byId("voice").hasAttribute("data-relay");

/** The site may have gained or lost its relay since this page was made. */
export function noteRoute({ iceTransportPolicy }) {
  byId("voice").toggleAttribute("data-relay", iceTransportPolicy === "relay");
}

/** A direct call needs the player's yes, given once in this browser. */
export const mayDial = () => hasRelay() || (choices.direct && !hidesAddress());

/** One at a time, so that the last choice is the one stored. The browser keeps a yes until the server has it. */
function save(hide) {
  const { save: address, token } = byId("voice").dataset;
  const body = new URLSearchParams({ hide_address: hide, csrfmiddlewaretoken: token });
  choose(hide ? { relayOnly: true, direct: false } : { relayOnly: false });
  unsaved += 1;
  saves = saves.then(async () => {
    const response = await fetch(address, { method: "POST", body, keepalive: true }).catch(() => null);
    unsaved -= 1;
    if (!response?.ok) toast(byId("toasts").dataset.failed);
    else if (!unsaved) choose({ relayOnly: false });
  });
}

on("change", "#voice-relay-only", ({ checked }) => {
  save(checked);
  emit("voice-route");
});

// It may have been ticked in another tab, or on another device, since this page was made.
// The server says so in place of its welcome, and so before any link is opened.
listen("message", ({ voice }) => {
  if (!voice?.hide_address || unsaved) return;
  box.checked = true;
  choose({ direct: false });
  byId("voice").removeAttribute("data-relay");
});

// A tap that came before this module, or a choice that only the browser has.
if (box.checked !== box.defaultChecked) {
  save(box.checked);
} else if (choices.relayOnly) {
  box.checked = true;
  save(true);
}
