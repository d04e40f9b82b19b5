// What every page does.
import "./older-browsers.js";
import "./autosave.js";
import "./device.js";
import "./presets.js";
import "./presses.js";
import "./speech.js";
import "./unsaved.js";
import { toast } from "./toasts.js";

document.addEventListener("change", ({ target }) => {
  if (target.closest("[data-preferences]")) document.body.dataset[target.name] = target.value;
});

// Its address never changes, since Chromium can hang a page while it swaps one worker for another.
navigator.serviceWorker?.register("/service-worker.js").catch(() => {});
navigator.serviceWorker?.ready.then(({ active }) =>
  active.postMessage({ language: document.documentElement.lang, size: document.body.dataset.size }),
);

// A tournament's result that was saved with no connection goes from whichever page is opened next.
try {
  if (Object.keys(localStorage).some((key) => key.startsWith("mus-outbox:"))) import("./outbox.js").catch(() => {});
} catch {
  // Storage is switched off.
}

for (const failure of ["htmx:sendError", "htmx:responseError", "htmx:timeout"]) {
  document.addEventListener(failure, ({ detail: { requestConfig, xhr } }) => {
    if (requestConfig.verb === "get") return;
    const explained = [400, 429, 507].includes(xhr.status) && xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
    toast(explained ? xhr.responseText : document.getElementById("toasts").dataset.failed);
  });
}

// Capturing, so that a "no" stops the click before anything acts on it.
document.addEventListener(
  "click",
  (event) => {
    const question = event.target.closest("[data-confirm]")?.dataset.confirm;
    if (question && !confirm(question)) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  true,
);

// A double tap submits once. The mark expires, so that a request that failed can be tried again.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.method !== "post") return;
  if (form.hasAttribute("aria-busy")) return event.preventDefault();
  form.setAttribute("aria-busy", "true");
  setTimeout(() => form.removeAttribute("aria-busy"), 3000);
});
addEventListener("pageshow", () => {
  for (const form of document.forms) form.removeAttribute("aria-busy");
});
