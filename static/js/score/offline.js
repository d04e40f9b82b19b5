// The scorekeeper opens with no connection, and its menu says when it is ready to.
import { byId } from "../dom.js";
import { fetched, keepCopy } from "../offline-copy.js";
import { say } from "./words.js";

keepCopy(
  "mus-score",
  byId("board").dataset.page,
  () => fetched(location.pathname),
  () => (byId("offline-note").textContent = say("works-offline")),
);
