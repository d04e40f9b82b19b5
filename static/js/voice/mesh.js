// One link to each other player in the call, kept in step with what the server says.
import { send } from "../connection.js";
import { byId, emit } from "../dom.js";
import { hidesAddress } from "./address.js";
import { choices } from "./choices.js";
import { Link } from "./link.js";
import { meter } from "./speaking.js";

const CHECK_MS = 1000;

export class Mesh {
  /** By player. */
  links = new Map();
  /** False from the loss of the socket until the server has taken us back. */
  online = true;

  #seats = [];
  #track;
  #reported = new WeakSet();
  #timer = setInterval(() => this.#check(), CHECK_MS);

  constructor({ player, session, configuration }, track) {
    Object.assign(this, { player, session, servers: configuration });
    this.#track = track;
  }

  /** `seats` lists everyone seated, with a session for those in the call. */
  follow(seats) {
    this.#seats = seats;
    // An empty list says only that a restarted server knows of no call yet.
    if (!seats.length) return;
    for (const link of this.links.values()) {
      if (!seats.some(({ player }) => player === link.player)) this.drop(link);
    }
    if (!this.online) return;
    for (const other of seats) {
      if (other.session && other.player !== this.player) this.#linkTo(other).microphone = other.microphone;
    }
  }

  receive(sender, signal) {
    const known = this.links.get(sender.player)?.session === sender.session;
    // An offer can overtake the news that its sender has joined.
    if (known || signal.kind === "offer") this.#linkTo(sender).receive(signal);
  }

  drop({ player, session }) {
    const link = this.links.get(player);
    if (link?.session !== session) return;
    link.close();
    meter(player, null);
    this.links.delete(player);
  }

  useTrack(track) {
    this.#track = track;
    for (const link of this.links.values()) link.useTrack();
  }

  redial() {
    for (const link of this.links.values()) link.redial();
  }

  /** Also for each tap, since a browser may refuse to play until there is one. */
  play() {
    for (const { audio, player } of this.links.values()) {
      audio.muted = choices.silenced.includes(player);
      if (!audio.srcObject || !audio.paused) continue;
      audio.play().catch(({ name }) => name === "NotAllowedError" && emit("voice-notice", { key: "tap" }));
    }
  }

  close() {
    clearInterval(this.#timer);
    for (const link of this.links.values()) this.drop(link);
  }

  #linkTo(other) {
    const known = this.links.get(other.player);
    if (known?.session === other.session) return known;
    if (known) this.drop(known);
    const link = new Link(other, this.player < other.player, {
      configuration: () => this.#configuration(),
      track: () => this.#track,
      signal: ({ player, session }, signal) => this.online && send({ type: "voice_signal", player, session, signal }),
      heard: ({ player, audio }) => {
        meter(player, audio.srcObject);
        this.play();
      },
      changed: () => emit("voice"),
    });
    link.audio.dataset.player = other.player;
    byId("voice-audio").append(link.audio);
    this.links.set(other.player, link);
    return link;
  }

  #configuration() {
    return hidesAddress() ? { ...this.servers, iceTransportPolicy: "relay" } : this.servers;
  }

  #check() {
    if (!this.online) return;
    for (const link of this.links.values()) {
      const seat = this.#seats.find(({ player }) => player === link.player);
      // Audio needs no server, so a link outlives its player's socket for as long as it works.
      if (seat?.session !== link.session) {
        if (link.stale) this.drop(link);
        continue;
      }
      if (link.state === "connected") this.#reported.delete(link);
      if (link.state === "unreachable" && !this.#reported.has(link)) {
        this.#reported.add(link);
        emit("voice-notice", { key: "no-route", name: seat.name });
      }
      link.mend();
    }
    emit("voice");
  }
}
