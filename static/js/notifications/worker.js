/// <reference lib="webworker" />
// The service worker's part in notifications. Every visitor fetches it, so it is short.
{
  const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
  const RENEW = "/notifications/renew/";

  /** @param {string} address */
  const open = async (address) => {
    const there = (await worker.clients.matchAll({ type: "window" })).find((one) => one.url === address);
    return there ? there.focus() : worker.clients.openWindow(address);
  };

  const renew = async () => {
    const known = await fetch(RENEW);
    if (known.status !== 200) return;
    const { key, token } = await known.json();
    const { endpoint, keys } = (await worker.registration.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key })).toJSON();
    await fetch(RENEW, { method: "POST", body: new URLSearchParams({ ...keys, endpoint: endpoint ?? "", csrfmiddlewaretoken: token }) });
  };

  worker.addEventListener("push", (event) => {
    const { title, ...options } = event.data?.json() ?? { title: "Mus" };
    event.waitUntil(worker.registration.showNotification(title, options));
  });
  worker.addEventListener("notificationclick", (event) => {
    event.notification.close();
    event.waitUntil(open(new URL(event.notification.data ?? "/", location.origin).href));
  });
  worker.addEventListener("pushsubscriptionchange", (event) => /** @type {ExtendableEvent} */ (event).waitUntil(renew()));
  // No page waits for this.
  for (const change of ["activate", "mus:language"]) {
    worker.addEventListener(change, () => {
      if (self.Notification?.permission === "granted") renew().catch(() => {});
    });
  }
}
