const SHOWN_MS = 4500;

/** Shows a short message at the top of the page, above any open dialog. */
export function toast(text) {
  const toasts = document.getElementById("toasts");
  if (toasts.lastElementChild?.textContent === text) return;
  (document.querySelector("dialog[open]") ?? document.body).append(toasts);
  const note = document.createElement("p");
  note.textContent = text;
  toasts.append(note);
  setTimeout(() => note.remove(), SHOWN_MS);
}
