// The scorekeeper. docs/playing/scorekeeper.md describes it.
import "../sheets.js";
import "../wake-lock.js";
import "./amount.js";
import "./bets.js";
import "./board.js";
import "./count.js";
import "./offline.js";
import "./results.js";
import { offerLinkedMatch } from "./terms.js";
// Last, since it looks after the focus once the others have handled a press.
import "./input.js";
import { byId } from "../dom.js";
import { refresh } from "./book.js";

byId("sleep-note").hidden = "wakeLock" in navigator;
byId("board").inert = false;
refresh();
offerLinkedMatch();
