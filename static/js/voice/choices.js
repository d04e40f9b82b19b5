// What this browser keeps about voice. It outlasts a reload wherever the browser allows storage.
const KEY = "mus-voice";

function stored() {
  try {
    return JSON.parse(localStorage.getItem(KEY));
  } catch {
    return null;
  }
}

/**
 * `silenced` holds player ids. `relayOnly` is a wish to hide the address that the server has not stored yet.
 * `direct` is a yes to calls that show it.
 */
export const choices = { relayOnly: false, direct: false, silenced: [], ...stored() };

export function choose(changes) {
  Object.assign(choices, changes);
  try {
    localStorage.setItem(KEY, JSON.stringify({ ...stored(), ...changes }));
  } catch {
    // The choice still holds for this page.
  }
}
