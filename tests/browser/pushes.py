"""Notifications in a browser. Only its link to its push service is replaced, by the tests' own."""

import json

from tests.waiting import wait_until

#: These bring the whole browser, since the shell has no notifications.
CHROMIUM_FLAGS = ["--use-fake-device-for-media-stream"]
#: Options for `visit`.
ALLOWED = {"service_workers": "allow", "permissions": ["notifications"]}

_SUBSCRIBE_TO = """({ endpoint, ...keys }) => {
  const unsubscribe = async () => localStorage.removeItem("pushed");
  const subscription = { endpoint, toJSON: () => ({ endpoint, keys }), unsubscribe };
  PushManager.prototype.getSubscription = async () => (localStorage.pushed ? subscription : null);
  PushManager.prototype.subscribe = async () => (localStorage.pushed = "yes") && subscription;
}"""
_SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
  .map(({ title, body, data }) => ({ title, body, data }))"""
_TAP = """async () => {
  const [notification] = await registration.getNotifications();
  return new Promise((resolve) => {
    clients.openWindow = resolve;
    const tap = new NotificationEvent("notificationclick", { notification });
    dispatchEvent(Object.assign(tap, { waitUntil() {} }));
  });
}"""


def subscribe_as(visitor, phone):
    """From its next page on."""
    visitor.page.add_init_script(f"({_SUBSCRIBE_TO})({json.dumps(phone.subscription)})")


def deliver(visitor, message):
    """Hands it to the service worker, and returns the notifications that are then shown."""
    devtools, registered = visitor.page.context.new_cdp_session(visitor.page), []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda event: registered.extend(event["registrations"])
    )
    devtools.send("ServiceWorker.enable")
    wait_until(lambda: visitor.page.evaluate("true") and registered)
    to = {"origin": visitor.origin, "registrationId": registered[0]["registrationId"]}
    devtools.send("ServiceWorker.deliverPushMessage", to | {"data": json.dumps(message)})
    wait_until(lambda: shown(visitor))
    return shown(visitor)


def shown(visitor):
    return visitor.page.evaluate(_SHOWN)


def tap(visitor):
    """Returns the address that it opens. No test can tap the system's own notice, nor so open a window."""
    return visitor.page.context.service_workers[-1].evaluate(_TAP)
