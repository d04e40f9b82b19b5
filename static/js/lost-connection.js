// A page that keeps itself up to date says when it cannot, and then takes results without opening their pages.

const PATIENCE_MS = 10_000;

let lastHeard = new Date();
/** @type {Set<string>} Which of the page's two requests failed last time: the poll, or the page itself. */
const failing = new Set();

function mark() {
  const notice = document.getElementById("connection-lost");
  if (!notice) return;
  notice.hidden = failing.size === 0;
  const clock = lastHeard.toLocaleTimeString(document.body.dataset.dates, { timeStyle: "short" });
  notice.querySelector("time")?.replaceChildren(clock);
}

/** @param {Event} event */
const detailOf = (event) => /** @type {CustomEvent} */ (event).detail;

// In a bar, a connection that hangs is as common as none.
document.addEventListener("htmx:configRequest", (event) => {
  if (detailOf(event).verb === "get") detailOf(event).timeout = PATIENCE_MS;
});

document.addEventListener("htmx:afterRequest", (event) => {
  const { requestConfig, xhr } = detailOf(event);
  if (requestConfig.verb !== "get") return;
  const request = requestConfig.elt.id === "live" ? "page" : "poll";
  if (xhr.status === 0 || xhr.status >= 500) failing.add(request);
  else failing.delete(request);
  if (failing.size === 0) lastHeard = new Date();
  mark();
});

addEventListener("offline", () => {
  if (document.getElementById("live")) failing.add("poll");
  mark();
});

/** @param {HTMLAnchorElement} link to a match's page, with its pairs' names */
function askForResult(link) {
  const template = /** @type {HTMLTemplateElement} */ (document.getElementById("result-dialog"));
  const dialog = /** @type {HTMLDialogElement} */ (template.content.children[0].cloneNode(true));
  const form = /** @type {HTMLFormElement} */ (dialog.querySelector("form"));
  const { a = "", b = "" } = link.dataset;
  form.action = link.href;
  Object.assign(form.dataset, { a, b });
  for (const [index, name] of form.querySelectorAll("label span").entries()) name.textContent = [a, b][index];
  dialog.querySelector("[data-close]")?.addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  document.body.prepend(dialog);
  dialog.showModal();
}

document.addEventListener("click", (event) => {
  const link = /** @type {Element} */ (event.target).closest("a[data-a]");
  if (!(link instanceof HTMLAnchorElement) || failing.size === 0 || !document.getElementById("result-dialog")) return;
  event.preventDefault();
  askForResult(link);
});

export {};
