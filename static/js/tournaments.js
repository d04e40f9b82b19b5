// A tournament's pages, which htmx keeps up to date.
import "./lost-connection.js";
import "./outbox.js";
import "./share.js";
import { byId, on } from "./dom.js";

for (const field of document.querySelectorAll("[name=device_zone]")) field.value = Intl.DateTimeFormat().resolvedOptions().timeZone;

on("click", "[data-print]", () => print());

// A swap would close a phone's keyboard. The page stays outdated, so the next poll tries again.
document.addEventListener("htmx:beforeRequest", (event) => {
  const typing = document.activeElement.matches(":is(input, textarea):not([readonly])") && document.activeElement.value;
  if (event.detail.requestConfig.verb === "get" && (document.hidden || (event.target.id === "live" && typing))) event.preventDefault();
});

// On a phone only two of a bracket's rounds fit, and the one in play should be one of them.
const inPlay = document.querySelector("[data-in-play]");
if (inPlay && !location.search) inPlay.parentElement.scrollLeft = inPlay.offsetLeft - inPlay.parentElement.firstElementChild.offsetLeft;

let scrolled = [];
let unfolded = [];
document.addEventListener("htmx:beforeSwap", () => {
  scrolled = [...document.querySelectorAll("[data-keeps-scroll]")].map(({ id, scrollLeft, scrollTop }) => [id, scrollLeft, scrollTop]);
  unfolded = [...document.querySelectorAll("#live details[id][open]")].map(({ id }) => id);
});
document.addEventListener("htmx:afterSwap", () => {
  for (const id of unfolded) byId(id)?.setAttribute("open", "");
  for (const [id, left, top] of scrolled) byId(id)?.scrollTo({ left, top, behavior: "instant" });
});
