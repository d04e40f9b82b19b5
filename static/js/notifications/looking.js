// Says while this page is in view, so that the player is not notified of what it shows.
const EVERY_MS = 20000;
const meta = /** @type {HTMLMetaElement} */ (document.querySelector('meta[name="looking"]'));

function report() {
  const fields = { page: location.pathname, in_view: String(!document.hidden), csrfmiddlewaretoken: meta.dataset.token ?? "" };
  navigator.sendBeacon(meta.content, new URLSearchParams(fields));
}

const reportIfInView = () => document.hidden || report();

document.addEventListener("visibilitychange", report);
setInterval(reportIfInView, EVERY_MS);
reportIfInView();
