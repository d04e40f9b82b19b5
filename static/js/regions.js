import { byId, emit } from "./dom.js";

/** Swaps in each [id, digest, html] that differs from what the page shows. */
export function swapRegions(parts = []) {
  for (const [id, digest, html] of parts) {
    const region = byId(id);
    if (!region || region.dataset.digest === digest) continue;
    emit("swapping", region);
    const unfolded = [...region.querySelectorAll("details[open]")].map((details) => details.id);
    const focused = region.querySelector("details :focus")?.id;
    htmx.swap(region, html, { swapStyle: "innerHTML", settleDelay: 0 });
    for (const details of unfolded) byId(details)?.setAttribute("open", "");
    // htmx has tried to give the focus back already, but what is folded away cannot take it.
    if (focused) byId(focused)?.focus({ preventScroll: true });
    region.dataset.digest = digest;
    emit("swapped", region);
  }
}
