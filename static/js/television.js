// Nobody can scroll a television, so its type is the largest at which every table shows, and what still does not fit drifts past.

const DRIFT_EVERY_MS = 8000;
/** In the order in which they are tried: the scale of the type, and whether the standings give way. */
const LAYOUTS = [
  ...[1.4, 1.2, 1, 0.95, 0.85, 0.75, 0.68].map((scale) => ({ scale, crowded: false })),
  ...[0.85, 0.75, 0.68, 0.62, 0.56].map((scale) => ({ scale, crowded: true })),
];

/** @param {Element} zone */
const isCut = (zone) => zone.scrollHeight > zone.clientHeight + 1 || zone.scrollWidth > zone.clientWidth + 1;

function fit() {
  const root = document.documentElement;
  for (const { scale, crowded } of LAYOUTS) {
    root.style.setProperty("--scale", String(scale));
    root.classList.toggle("shrunk", scale < 1);
    root.classList.toggle("crowded", crowded);
    // It grows only while the standings fit too.
    const zones = document.querySelectorAll(scale > 1 ? "[data-drifts], main" : "[data-fits]");
    if (![...zones].some(isCut)) return;
  }
}

fit();
addEventListener("resize", fit);
document.addEventListener("htmx:afterSwap", fit);

setInterval(() => {
  for (const zone of document.querySelectorAll("[data-drifts]:not(:focus)")) {
    const atTheEnd = zone.scrollTop + zone.clientHeight >= zone.scrollHeight - 2;
    zone.scrollTo({ top: atTheEnd ? 0 : zone.scrollTop + zone.clientHeight * 0.8 });
  }
}, DRIFT_EVERY_MS);

export {};
