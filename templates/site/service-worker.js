// Pages come from the network first, so no old version can get stuck. Only the offline page is kept for all.
const CACHE = "mus-{{ release }}";
const OFFLINE = "{% url 'offline' %}";
const KEPT = [
  OFFLINE,
  "{% static 'css/base.css' %}",
  "{% static 'css/controls.css' %}",
  "{% static 'css/cards.css' %}",
  "{% static 'css/pages.css' %}",
  "{% static 'css/outbox.css' %}",
  "{% static 'js/outbox.js' %}",
  "{% static 'img/deck-spanish.svg' %}",
  "{% static 'img/logo.svg' %}",
];
// The scorekeeper and the guide fill these caches themselves (js/offline-copy.js). They outlive upgrades.
const SCORE = { cacheName: "mus-score", page: "{% url 'score' %}" };
const RULES = { cachePrefix: "mus-rules-", page: "{% url 'rules' %}" };
/** A file that is named by its content, so that a copy is never stale. */
const HASHED = /\.[0-9a-f]{12}\.\w+$/;
const PATIENCE_MS = 3000;

const copyOf = (path, cacheName) => caches.match(path, { cacheName, ignoreVary: true }).catch(() => null);

/** In the language asked for, or else the offline page's, if it has been read. Otherwise in any that has. */
async function copyOfRules(asked) {
  const language = asked ?? (await copyOf(OFFLINE, CACHE))?.headers.get("Content-Language");
  return (await copyOf(RULES.page, RULES.cachePrefix + language)) ?? copyOf(RULES.page);
}

/** Fetches the offline page again if the reader's language or text size has changed. */
async function follow({ language, size }) {
  const kept = await copyOf(OFFLINE, CACHE);
  const translated = kept?.headers.get("Content-Language") === language;
  if (translated && (await kept.text()).includes(`data-size="${size}"`)) return;
  if (!translated) dispatchEvent(new Event("mus:language"));
  const fresh = await fetch(OFFLINE);
  if (fresh.ok) await (await caches.open(CACHE)).put(OFFLINE, fresh);
}

/** In a bar, a connection that hangs is as common as none. */
async function freshOrCopy(request, copy) {
  const fresh = fetch(request);
  const answer = fresh.catch(() => null);
  const kept = await copy;
  if (!kept) return fresh.catch(() => caches.match(OFFLINE, { ignoreVary: true }));
  const response = await Promise.race([answer, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
  return response && response.status < 500 ? response : kept;
}

importScripts("{% static 'js/notifications/worker.js' %}");

addEventListener("install", (event) => {
  // A beacon from a page that is closing can be lost on its way through here.
  const direct = (requestMode) => ({ condition: { requestMethod: "POST", requestMode }, source: "network" });
  event.addRoutes?.(["no-cors", "cors"].map(direct)).catch(() => {});
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(KEPT)).then(() => skipWaiting()));
});

addEventListener("activate", (event) => {
  const isOld = (name) => name !== CACHE && name !== SCORE.cacheName && !name.startsWith(RULES.cachePrefix);
  const forgetOthers = (names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name)));
  event.waitUntil(caches.keys().then(forgetOthers).then(() => clients.claim()));
});

// In turn, so that the latest page has the last word.
let following = Promise.resolve();
addEventListener("message", (event) => {
  following = following.then(() => follow(event.data)).catch(() => {});
  event.waitUntil(following);
});

addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  const { origin, pathname } = new URL(request.url);
  const orKept = (path) => fetch(request).catch(async () => (await caches.match(path, { ignoreVary: true })) ?? Response.error());
  if (request.mode === "navigate") {
    const [, language, page] = pathname.match(/^(?:\/([a-z]{2}))?(\/.*)/);
    if (page === SCORE.page) event.respondWith(freshOrCopy(request, copyOf(page, SCORE.cacheName)));
    else if (page === RULES.page) event.respondWith(freshOrCopy(request, copyOfRules(language)));
    else event.respondWith(orKept(OFFLINE));
  } else if (origin === location.origin && pathname.startsWith("{% get_static_prefix %}")) {
    event.respondWith(HASHED.test(pathname) ? copyOf(pathname).then((kept) => kept ?? fetch(request)) : orKept(pathname));
  }
});
