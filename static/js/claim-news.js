// The answer to a claim goes away by itself, once it has been in view long enough to read.
import { send } from "./connection.js";

const READING_SECONDS = 10;

let seconds = 0;

setInterval(() => {
  if (!document.querySelector("[data-passing]")) seconds = 0;
  else if (!document.hidden && ++seconds % READING_SECONDS === 0) send({ type: "withdraw_claim" });
}, 1000);
