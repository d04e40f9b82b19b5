// Keeps a copy of a page and of all that it needs, for the service worker to serve with no connection.

/** A file that is named by its content, as all are unless DEBUG is on. */
const HASHED = /[\w./-]+\.[0-9a-f]{12}\.(?:css|js|svg)/g;

/**
 * @param {string} address
 * @param {RequestInit} [options]
 */
export async function fetched(address, options) {
  const response = await fetch(address, options);
  if (!response.ok || response.redirected) throw new Error(`${address} could not be fetched`);
  return response;
}

/**
 * Adds to `files` what a response names, and what those name in turn.
 * @param {Response} response
 * @param {Map<string, Promise<Response>>} files
 */
async function gather(response, files) {
  const names = (await response.clone().text()).match(HASHED) ?? [];
  await Promise.all(
    names.map(async (name) => {
      const address = new URL(name, response.url || location.href).href;
      if (files.has(address)) return;
      const file = fetched(address);
      files.set(address, file);
      await gather(await file, files);
    }),
  );
}

/**
 * The page goes in after its files and before the old ones go, so that the copy is whole at every moment.
 * @param {Cache} cache
 * @param {string} path
 * @param {Response} page
 */
async function renew(cache, path, page) {
  /** @type {Map<string, Promise<Response>>} */
  const files = new Map();
  await gather(page, files);
  if (!files.size) return;
  await Promise.all([...files].map(async ([address, file]) => cache.put(address, await file)));
  await cache.put(path, page);
  const old = (await cache.keys()).filter(({ url }) => !files.has(url) && new URL(url).pathname !== path);
  await Promise.all(old.map((request) => cache.delete(request, { ignoreVary: true })));
}

/**
 * Renews the copy when the page has loaded, and whenever the connection returns.
 * @param {string} cacheName The service worker must know it.
 * @param {string} path The page's plain address.
 * @param {() => Promise<Response>} fetchPage
 * @param {() => void} [onKept] Called if there is a copy. Plain HTTP and some private windows never have one.
 */
export function keepCopy(cacheName, path, fetchPage, onKept) {
  async function keep() {
    await navigator.serviceWorker.ready;
    const cache = await caches.open(cacheName);
    // With no connection, the last copy stands.
    await fetchPage()
      .then((page) => renew(cache, path, page))
      .catch(() => {});
    if (await cache.match(path, { ignoreVary: true })) onKept?.();
  }
  const tryToKeep = () => keep().catch(() => {});
  addEventListener("load", tryToKeep);
  addEventListener("online", tryToKeep);
}
