// Asks the browser for a push subscription, and posts it with the kinds that are ticked.
const SUBSCRIBING_MS = 20000;
const form = /** @type {HTMLFormElement} */ (document.getElementById("notifications"));
const turnOn = /** @type {HTMLButtonElement} */ (document.getElementById("turn-on"));
const { key = "", endpoint } = form.dataset;

/** @param {string} name what is in the way, or "" for nothing */
function showObstacle(name) {
  for (const note of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-obstacle]"))) {
    note.hidden = note.dataset.obstacle !== name;
  }
}

/** @returns {Promise<PushSubscription>} */
async function subscribe() {
  const { pushManager } = await navigator.serviceWorker.ready;
  // One that the server does not have may be for another key, or have been ended by its service.
  await (await pushManager.getSubscription())?.unsubscribe();
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
}

/** @param {PushSubscription} subscription */
function post(subscription) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  for (const [name, value] of Object.entries({ ...subscription.toJSON().keys, endpoint: subscription.endpoint, zone })) {
    form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  }
  form.submit();
}

async function start() {
  if (!form.querySelector(":checked")) return showObstacle("nothing");
  // First, since Safari asks only in answer to a tap.
  if ((await Notification.requestPermission()) !== "granted") return showObstacle("blocked");
  showObstacle("");
  turnOn.disabled = true;
  try {
    post(await Promise.race([subscribe(), new Promise((_resolve, reject) => setTimeout(reject, SUBSCRIBING_MS))]));
  } catch {
    showObstacle("failed");
    turnOn.disabled = false;
  }
}

async function isOn() {
  if (!endpoint || Notification.permission !== "granted") return false;
  const registration = await navigator.serviceWorker.getRegistration();
  return (await registration?.pushManager.getSubscription())?.endpoint === endpoint;
}

if (navigator.serviceWorker && "PushManager" in window && "Notification" in window) {
  turnOn.addEventListener("click", start);
  isOn()
    .catch(() => false)
    .then((on) => {
      turnOn.hidden = on;
    });
} else {
  // Only Apple's browsers define `standalone`, and a Mac has no touch screen.
  showObstacle("standalone" in navigator && navigator.maxTouchPoints > 0 ? "iphone" : "unsupported");
  form.hidden = !("hasDevices" in form.dataset);
}
