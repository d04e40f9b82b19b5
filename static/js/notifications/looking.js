// Says while this page is in view, so that the player is not notified of what it shows.
const EVERY_MS = 20000;
const meta = /** @type {HTMLMetaElement} */ (document.querySelector('meta[name="looking"]'));

/** @param {boolean} inView */
function report(inView) {
  const fields = { page: location.pathname, in_view: String(inView), csrfmiddlewaretoken: meta.dataset.token ?? "" };
  navigator.sendBeacon(meta.content, new URLSearchParams(fields));
}

const reportIfInView = () => document.hidden || report(true);

document.addEventListener("visibilitychange", () => report(!document.hidden));
// A page that is left is not always hidden first.
addEventListener("pagehide", () => report(false));
setInterval(reportIfInView, EVERY_MS);
reportIfInView();
