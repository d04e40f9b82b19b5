// A reload cannot be made to wait for a save, so the reloaded page makes again the changes that it overtook.
import { on } from "./dom.js";

const FORM = "[data-autosave]";
const KEY = "mus-changes";
// By field: its form's address, its value, and when the server answered for it.
const changes = {};

function keep() {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(changes));
  } catch {
    // Storage is switched off or full, and only a reload's race is at stake.
  }
}

function kept() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY)) ?? {};
  } catch {
    return {};
  }
}

on("change", FORM, (form, { target: { name, value } }) => {
  changes[name] = { address: form.getAttribute("hx-post"), value };
  keep();
});

on("htmx:afterRequest", FORM, (form, { detail }) => {
  if (!detail.successful && detail.xhr.status !== 400) return;
  for (const [name, value] of detail.requestConfig.formData) {
    if (changes[name]?.value === value) changes[name].answered ??= Date.now();
  }
  keep();
});

const earlier = performance.getEntriesByType("navigation")[0]?.type === "reload" ? kept() : {};
keep();

// By then htmx is listening to the forms.
addEventListener("load", () => {
  for (const [name, { address, value, answered }] of Object.entries(earlier)) {
    const form = document.querySelector(`${FORM}[hx-post="${address}"]`);
    const field = form?.elements[name];
    if (!field || field.value === value || name in changes || answered < performance.timeOrigin) continue;
    field.value = value;
    const changed = form.querySelector(`[name="${name}"]:is(:checked, :not([type=radio]))`);
    changed?.dispatchEvent(new Event("change", { bubbles: true }));
  }
});
