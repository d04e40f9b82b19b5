// Shows the call: on the buttons (through the body's `data-voice`), on the seats and in the dialog.
import { byId, listen } from "../dom.js";
import { call, microphone } from "./call.js";
import { choices } from "./choices.js";
import { isSpeaking } from "./speaking.js";

const wording = (key) => byId("voice-words").content.querySelector(`[data-key="${key}"]`);
export const words = (key, name) => wording(key).textContent.replaceAll("{name}", () => name);

// Screen readers repeat a text that is set again.
function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** What to show for one seated player. `state` is a key of the words, or undefined outside the call. */
function voiceOf(seat) {
  const own = seat.player === call.mesh?.player;
  const link = call.mesh?.links.get(seat.player);
  let state = own ? microphone() : (seat.microphone ?? link?.microphone);
  if (link && link.state !== "connected") state = link.state;
  else if (link && choices.silenced.includes(seat.player)) state = "silenced";
  return { ...seat, own, link, state, speaking: state === "on" && isSpeaking(own ? "own" : seat.player) };
}

function showBadge(holder, { state, speaking } = {}) {
  holder.toggleAttribute("data-speaking", Boolean(speaking));
  const shown = holder.querySelector(".voice-badge");
  if (shown?.dataset.key === state) return;
  shown?.remove();
  if (state) (holder.querySelector(".head") ?? holder).append(wording(state).cloneNode(true));
}

function showRows(voices) {
  const list = byId("voice-players");
  for (const row of [...list.children]) {
    if (!voices.some(({ player }) => player === Number(row.dataset.player))) row.remove();
  }
  for (const voice of voices) {
    const row =
      list.querySelector(`[data-player="${voice.player}"]`) ??
      list.appendChild(byId("voice-row").content.firstElementChild.cloneNode(true));
    row.dataset.player = voice.player;
    write(row.querySelector("bdi"), voice.name);
    write(row.querySelector("small"), words(voice.state));
    showBadge(row, voice);
    const button = row.querySelector("button");
    const action = choices.silenced.includes(voice.player) ? "hear" : "silence";
    button.hidden = !voice.link;
    write(button, words(action));
    button.setAttribute("aria-label", words(`${action}-name`, voice.name));
  }
}

function show() {
  const voices = call.seats.map(voiceOf).filter(({ state }) => state);
  const lost = voices.filter(({ state }) => state === "unreachable");
  const { body } = document;
  const mode = call.joined ? microphone() : call.asking ? "asking" : "off";
  if (body.dataset.voice !== mode) body.dataset.voice = mode;
  body.toggleAttribute("data-voice-company", voices.some(({ own }) => !own));
  for (const holder of document.querySelectorAll("#stage :is(.seat, .place)[data-seat]")) {
    showBadge(holder, voices.find(({ seat }) => seat === Number(holder.dataset.seat)));
  }
  showRows(voices);
  const problems = lost.map(({ name }) => words("no-route", name));
  if (call.problem) problems.push(words(call.problem));
  write(byId("voice-problem"), problems.join("\n"));
  byId("voice-consent").hidden = !call.afterConsent;
  byId("voice-retry").hidden = !lost.length;
}

listen("voice", show);
listen("swapped", ({ id }) => (id === "stage" || id === "seating") && show());
