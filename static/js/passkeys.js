// A form with `data-passkey` asks the device for a passkey, and posts its answer as `credential`.
import { toast } from "./toasts.js";

/** @param {string} text base64url */
function decode(text) {
  return Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (one) => one.charCodeAt(0));
}

/** @param {ArrayBuffer} bytes */
function encode(bytes) {
  const base64 = btoa(String.fromCharCode(...new Uint8Array(bytes)));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * Converts by hand, since `parseCreationOptionsFromJSON` and `toJSON` need Safari 18.4.
 * @param {string} json the server's options
 * @returns {Promise<string>} the device's answer
 */
async function askDevice(json) {
  const publicKey = JSON.parse(json);
  publicKey.challenge = decode(publicKey.challenge);
  for (const one of [publicKey.user ?? [], publicKey.excludeCredentials ?? []].flat()) one.id = decode(one.id);
  const asked = publicKey.user ? navigator.credentials.create({ publicKey }) : navigator.credentials.get({ publicKey });
  const { id, type, response } = /** @type {PublicKeyCredential} */ (await asked);
  const parts = ["clientDataJSON", ...(publicKey.user ? ["attestationObject"] : ["authenticatorData", "signature"])];
  const encoded = Object.fromEntries(parts.map((part) => [part, encode(Reflect.get(response, part))]));
  return JSON.stringify({ id, rawId: id, type, response: encoded });
}

/**
 * @param {HTMLFormElement} form
 * @returns {Promise<string | undefined>} what went wrong
 */
async function send(form) {
  const { passkey: address = "", failed, duplicate } = form.dataset;
  try {
    const options = await fetch(address, { method: "POST", body: new FormData(form) });
    if (!options.ok) return options.headers.get("Content-Type")?.startsWith("text/plain") ? options.text() : failed;
    form.credential.value = await askDevice(await options.text());
  } catch (error) {
    return error instanceof DOMException && error.name === "InvalidStateError" ? (duplicate ?? failed) : failed;
  }
  form.submit();
}

for (const form of document.forms) {
  if (!form.dataset.passkey || !window.PublicKeyCredential) continue;
  form.hidden = false;
  let asking = false;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    // Or site.js would mark the form as sent.
    event.stopPropagation();
    if (asking) return;
    asking = true;
    const problem = await send(form);
    asking = false;
    if (problem) toast(problem);
  });
}
