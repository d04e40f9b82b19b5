// The calculator swaps itself in place. Its address follows, so that a hand can be reloaded or sent.
import { byId, on } from "../dom.js";
import { toast } from "../toasts.js";

on("htmx:afterSettle", "#calculator", (form) => {
  history.replaceState(null, "", `?${new URLSearchParams(new FormData(form))}`);
  // The button that was pressed may be gone.
  if (document.activeElement === document.body) (byId("odds") ?? byId("pick-1")).focus({ preventScroll: true });
});

for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  on(failure, "#calculator", (form) => toast(form.dataset.failed));
}
