// The page's address, which follows the table so that a reload comes back to it.

import { fetchTable } from "./fetching.js";
import { request } from "./requests.js";

const OWN = "own=";
const OPEN = /^open(=|%3d)/i;

/** The fragment of the last link that carried or fetched a whole table. */
let link = "";

/**
 * The address's fragment, for the game. The name of one of the visitor's own tables is no longer
 * percent-encoded. A short link gives nothing yet, and its table comes as a request.
 */
export function fragment() {
  const text = location.hash.slice(1);
  if (OPEN.test(text)) {
    fetchTable(text.replace(OPEN, "")).then((file) => {
      if (!file) return;
      link = text;
      request({ fetched: file.name }, file.bytes);
    });
    return "";
  }
  if (text.startsWith("level")) link = text;
  return text.startsWith(OWN) ? OWN + new URLSearchParams(text).get("own") : text;
}

/** Whether the chooser was open when this page was last left. */
export const wasChoosing = () => history.state?.choosing === true;

/**
 * `address` and `choosing` are those of a `Report` of `src/web/report.rs`.
 * @param {string} address
 * @param {boolean} choosing
 */
export function follow(address, choosing) {
  const own = address.startsWith(OWN) && OWN + encodeURIComponent(address.slice(OWN.length));
  const hash = address === "link" ? link : own || address || location.hash.slice(1);
  try {
    history.replaceState(
      { choosing },
      "",
      `${location.pathname}${location.search}${hash && `#${hash}`}`,
    );
  } catch {
    // Safari refuses a page that does this very often, and the next change makes up for it.
  }
}

addEventListener("hashchange", () => {
  const text = fragment();
  if (text) request({ link: text });
});
