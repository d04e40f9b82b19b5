// A room's page can stay open across an upgrade. The socket's return is the moment to find out.
import { reload } from "./connection.js";
import { listen } from "./dom.js";

const { content: release, dataset } = document.querySelector("meta[name=release]");
let wasClosed = false;

listen("closed", () => (wasClosed = true));
listen("open", async () => {
  if (!wasClosed) return;
  const response = await fetch(dataset.current).catch(() => null);
  if (response?.ok && (await response.text()) !== release) reload();
});
