// Tells the server when this device's time zone is not the one that it has, since days are counted in it.
import { emit } from "./dom.js";

const known = document.querySelector('meta[name="time-zone"]');
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;

if (zone && zone !== known.content) {
  const body = new URLSearchParams({ zone, csrfmiddlewaretoken: known.dataset.token });
  // If it fails, the next page tries again.
  fetch(known.dataset.save, { method: "POST", body, keepalive: true }).then(() => emit("zone"), () => {});
}
