// The guide opens with no connection, in each language in which it has been read.
import { fetched, keepCopy } from "./offline-copy.js";

const language = document.documentElement.lang;
const path = location.pathname.replace(/^\/[a-z]{2}\//, "/");

/** The page as a stranger gets it, so that it holds nothing private, but in the reader's size and deck. */
async function publicPage() {
  const page = await fetched(`/${language}${path}`, { credentials: "omit" });
  const html = (await page.text()).replace(/ data-(size|deck)="\w+"/g, (_, name) => ` data-${name}="${document.body.dataset[name]}"`);
  return new Response(html, { headers: page.headers });
}

keepCopy(`mus-rules-${language}`, path, publicPage, () => document.getElementById("offline-note")?.removeAttribute("hidden"));
