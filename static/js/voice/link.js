// The audio between this page and one other player's.
// Only one of the two ever offers, so joining at the same moment cannot clash. Whatever goes wrong, the cure
// is the same: that side offers again, on a new connection.

// Browsers often mend a "disconnected" link by themselves.
const GRACE_MS = 3000;
const PATIENCE_MS = 10000;
const LONGEST_WAIT_MS = 30000;
// These keep our signals within the server's limits, whatever the other page asks of us.
const SHORTEST_ATTEMPT_MS = 1000;
const BATCH_MS = 100;
const BATCH_SIZE = 16;

let attempts = 0;
const now = () => performance.now();

export class Link {
  /** As the other page last announced it. */
  microphone = "on";
  audio = new Audio();

  #call;
  #offers;
  #connection = null;
  #attempt = 0;
  #openedAt = -Infinity;
  #downSince = now();
  #retryAt = now() + PATIENCE_MS;
  #retries = 0;
  #answered = false;
  #closed = false;
  #steps = Promise.resolve();

  /** `call` gives `configuration()` and `track()`, and takes `signal()`, `heard()` and `changed()`. */
  constructor({ player, session }, offers, call) {
    Object.assign(this, { player, session });
    this.#offers = offers;
    this.#call = call;
    if (offers) this.redial();
  }

  get state() {
    if (this.#connection?.connectionState === "connected") return "connected";
    // Until the other page has answered, the fault is not in the route.
    return this.#answered && this.stale ? "unreachable" : "connecting";
  }

  get stale() {
    return this.#downSince !== null && now() - this.#downSince > PATIENCE_MS;
  }

  /** Called every second while the other page can be signalled. */
  mend() {
    if (this.#downSince !== null && now() >= this.#retryAt) this.redial();
  }

  redial() {
    this.#retryAt = now() + Math.min(PATIENCE_MS * ++this.#retries, LONGEST_WAIT_MS);
    // In turn, because closing a connection strands its unfinished operations, and the queue with them.
    this.#queue(() => {
      this.#hangUp();
      return this.#offers ? this.#offer() : this.#signal({ kind: "redial" });
    });
  }

  receive({ kind, attempt, sdp, candidates = [] }) {
    this.#queue(async () => {
      if (kind === "offer" && !this.#offers) return this.#answer(attempt, sdp);
      if (attempt !== this.#attempt) return;
      if (kind === "redial" && this.#offers) return this.redial();
      const connection = this.#connection;
      if (kind === "answer") {
        await connection?.setRemoteDescription({ type: "answer", sdp });
        this.#answered = true;
      }
      // One candidate that this browser cannot use must not cost the others.
      await Promise.allSettled(candidates.map((candidate) => connection?.addIceCandidate(candidate)));
    });
  }

  useTrack() {
    this.#queue(() => this.#connection?.getSenders()[0]?.replaceTrack(this.#call.track()));
  }

  close() {
    this.#closed = true;
    this.#hangUp();
    this.audio.srcObject = null;
    this.audio.remove();
  }

  /** Steps run in the order of their signals. One that fails leaves the link down, for `mend` to try again. */
  #queue(step) {
    this.#steps = this.#steps.then(() => this.#closed || step()).catch((error) => console.warn("Voice:", error));
  }

  async #offer() {
    const connection = await this.#open(++attempts);
    if (!connection) return;
    connection.addTransceiver("audio");
    await this.#describe(connection);
  }

  async #answer(attempt, sdp) {
    const connection = await this.#open(attempt);
    if (!connection) return;
    // The offering side keeps the time for retries; this side asks only if it hears no more.
    this.#retryAt = now() + LONGEST_WAIT_MS + GRACE_MS;
    await connection.setRemoteDescription({ type: "offer", sdp });
    await this.#describe(connection);
    this.#answered = true;
  }

  /** Always two-way, so that a listener can turn on a microphone without a new offer. */
  async #describe(connection) {
    const [transceiver] = connection.getTransceivers();
    transceiver.direction = "sendrecv";
    await transceiver.sender.replaceTrack(this.#call.track());
    await connection.setLocalDescription();
    const { type, sdp } = connection.localDescription;
    this.#signal({ kind: type, sdp });
  }

  async #open(attempt) {
    const early = this.#openedAt + SHORTEST_ATTEMPT_MS - now();
    if (early > 0) await new Promise((resolve) => setTimeout(resolve, early));
    if (this.#closed) return null;
    this.#hangUp();
    this.#attempt = attempt;
    this.#openedAt = now();
    const connection = (this.#connection = new RTCPeerConnection(this.#call.configuration()));
    const found = [];
    const flush = () => {
      while (found.length && connection === this.#connection) {
        this.#signal({ kind: "candidates", candidates: found.splice(0, BATCH_SIZE) });
      }
    };
    connection.onicecandidate = ({ candidate }) => {
      if (candidate?.candidate && found.push(candidate) === 1) setTimeout(flush, BATCH_MS);
    };
    connection.ontrack = ({ track }) => {
      this.audio.srcObject = new MediaStream([track]);
      this.#call.heard(this);
    };
    connection.onconnectionstatechange = () => this.#follow(connection.connectionState);
    return connection;
  }

  #follow(state) {
    if (state === "connected") {
      this.#downSince = null;
      this.#retries = 0;
    } else if (this.#downSince === null) {
      this.#wentDown();
      this.#retryAt = now() + GRACE_MS * (this.#offers ? 1 : 2);
    }
    this.#call.changed();
  }

  #wentDown() {
    this.#downSince = now();
    this.#answered = false;
  }

  #hangUp() {
    this.#connection?.close();
    this.#connection = null;
    if (this.#downSince === null) this.#wentDown();
  }

  #signal(signal) {
    if (!this.#closed) this.#call.signal(this, { attempt: this.#attempt, ...signal });
  }
}
