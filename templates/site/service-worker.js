// Pages always come from the network, so no old version can get stuck. Only the offline page is kept.
const CACHE = `mus-{{ release }}${location.search}`;
const OFFLINE = "{% url 'offline' %}";
const KEPT = [
  OFFLINE,
  "{% static 'css/base.css' %}",
  "{% static 'css/controls.css' %}",
  "{% static 'css/cards.css' %}",
  "{% static 'css/pages.css' %}",
  "{% static 'img/deck-spanish.svg' %}",
  "{% static 'img/logo.svg' %}",
];

addEventListener("install", (event) => {
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(KEPT)).then(() => skipWaiting()));
});

addEventListener("activate", (event) => {
  const forgetOthers = (names) => Promise.all(names.filter((name) => name !== CACHE).map((name) => caches.delete(name)));
  event.waitUntil(caches.keys().then(forgetOthers).then(() => clients.claim()));
});

addEventListener("fetch", (event) => {
  const { request } = event;
  const kept = request.mode === "navigate" ? OFFLINE : KEPT.find((path) => request.url.endsWith(path));
  if (kept && request.method === "GET") {
    event.respondWith(fetch(request).catch(() => caches.match(kept, { ignoreVary: true })));
  }
});
