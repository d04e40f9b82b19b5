const PROBLEMS = {
  NotAllowedError: "denied",
  SecurityError: "denied",
  NotFoundError: "missing",
  OverconstrainedError: "missing",
};

/** Resolves to `{ track }`, or to `{ problem }` with a key of the words in voice/_words.html. */
export async function openMicrophone() {
  if (!isSecureContext) return { problem: "insecure" };
  if (!navigator.mediaDevices) return { problem: "unsupported" };
  try {
    const stream = await navigator.mediaDevices.getUserMedia({
      audio: { echoCancellation: true, noiseSuppression: true, autoGainControl: true },
    });
    return { track: stream.getAudioTracks()[0] };
  } catch ({ name }) {
    return { problem: PROBLEMS[name] ?? "busy" };
  }
}
