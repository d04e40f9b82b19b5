// A call from this page to itself, which can only go through the relay.

const CONNECT_MS = 10000;
// From here up, a code is the browser's own: the relay did not answer at all.
const NO_ANSWER = 700;

/**
 * Resolves to what arrives, or to a key of the words in voice/_test.html. The call lasts until `signal` ends it.
 * @param {RTCConfiguration} configuration
 * @param {MediaStreamTrack} track
 * @param {AbortSignal} signal
 * @returns {Promise<MediaStream | string>}
 */
export async function callMyself(configuration, track, signal) {
  const [caller, answerer] = [new RTCPeerConnection(configuration), new RTCPeerConnection(configuration)];
  const withPort = new Set();
  let refused = false;
  let introduce = () => {};
  const introduced = new Promise((resolve) => {
    introduce = () => resolve(null);
  });

  for (const [end, other] of [[caller, answerer], [answerer, caller]]) {
    signal.addEventListener("abort", () => end.close());
    end.addEventListener("icecandidate", ({ candidate }) => {
      if (!candidate?.candidate) return;
      withPort.add(end);
      introduced.then(() => other.addIceCandidate(candidate)).catch(() => {});
    });
    end.addEventListener("icecandidateerror", ({ errorCode }) => {
      refused ||= errorCode >= 300 && errorCode < NO_ANSWER;
    });
  }
  const connected = new Promise((resolve) => {
    setTimeout(resolve, CONNECT_MS, false);
    answerer.addEventListener("connectionstatechange", () => {
      if (answerer.connectionState === "connected") resolve(true);
    });
    caller.addEventListener("icegatheringstatechange", () => {
      if (caller.iceGatheringState === "complete" && !withPort.has(caller)) resolve(false);
    });
  });

  caller.addTrack(track);
  const offer = await caller.createOffer();
  await caller.setLocalDescription(offer);
  await answerer.setRemoteDescription(offer);
  const answer = await answerer.createAnswer();
  await answerer.setLocalDescription(answer);
  await caller.setRemoteDescription(answer);
  introduce();

  if (await connected) return new MediaStream([answerer.getReceivers()[0].track]);
  if (withPort.size === 2) return "lost";
  return refused ? "refused" : "unreachable";
}
