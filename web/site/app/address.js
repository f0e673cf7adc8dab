// The page's address, which follows the table so that a reload comes back to it.

import { request } from "./requests.js";

const OWN = "own=";

/** The fragment of the last link that carried a whole table. */
let link = "";

/** The address's fragment. The name of one of the visitor's own tables is no longer percent-encoded. */
export function fragment() {
  const text = location.hash.slice(1);
  if (text.startsWith("level-")) link = text;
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

addEventListener("hashchange", () => location.hash && request({ link: fragment() }));
