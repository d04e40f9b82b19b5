// Forms that htmx saves as they change. No link or button leaves the page before they are saved.
import { on } from "./dom.js";

const FORM = "[data-autosave]";
const saving = () => document.querySelector(`${FORM}.htmx-request`) !== null;

// The forms whose last save failed, and the tap that is waiting for the saves.
const failed = new Set();
let held = null;

on("htmx:afterRequest", FORM, (form, { detail }) => {
  if (detail.successful) failed.delete(form);
  else failed.add(form);
  // The server takes a value for a change only if it differs from the initial one, or that is left out.
  for (const [name, value] of detail.requestConfig.formData) {
    const initial = form.elements[`initial-${name}`];
    if (!initial || (initial.value === value && !initial.disabled)) continue;
    // A save that got no answer may have been stored all the same.
    Object.assign(initial, { value, disabled: !detail.successful });
  }
  // By then htmx has started the next save in its queue.
  setTimeout(release);
});

function hold(event, element, resume) {
  // In Safari a tap on a button leaves the focus in a text field, which then reports no change.
  if (document.activeElement?.matches(`${FORM} input:not([type=radio])`)) document.activeElement.blur();
  // A form that is being submitted sends its values itself.
  failed.delete(element);
  for (const form of failed) form.dispatchEvent(new Event("retry"));
  if (!saving()) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  held = { element, resume };
}

function release() {
  if (!held || saving()) return;
  const { element, resume } = held;
  held = null;
  failed.delete(element);
  // After a failure the page stays, so that the reason is read. The next tap goes on regardless.
  if (failed.size === 0) resume();
  failed.clear();
}

document.addEventListener(
  "submit",
  (event) => {
    const { target: form, submitter } = event;
    if (form.method === "post") hold(event, form, () => form.requestSubmit(submitter));
  },
  true,
);

on("click", "a[href]:not([target], [download])", (link, event) => {
  const elsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
  if (!elsewhere && !event.defaultPrevented) hold(event, link, () => location.assign(link.href));
});
