// What the editor cuts and copies. `navigator.clipboard` needs https, and Safari can refuse it.

import { toast } from "./dialogs.js";

/**
 * The last text that was copied, if the system's clipboard would not take it.
 * @type {string | undefined}
 */
let own;

/** @param {string} text */
export async function copyText(text) {
  own = undefined;
  if (copyByCommand(text)) return;
  own = text;
  try {
    await navigator.clipboard.writeText(text);
    own = undefined;
  } catch {
    toast("The browser keeps its clipboard shut, so this can be pasted only in this page.");
  }
}

/**
 * This older way works in any frame and without https, for a few seconds after a key.
 * @param {string} text
 */
function copyByCommand(text) {
  let isSet = false;
  const set = (/** @type {ClipboardEvent} */ event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
    // The editor would take it for another copy.
    event.stopImmediatePropagation();
    isSet = true;
  };
  addEventListener("copy", set, { capture: true });
  const isAllowed = document.execCommand("copy");
  removeEventListener("copy", set, { capture: true });
  return isAllowed && isSet;
}

addEventListener(
  "paste",
  ({ clipboardData }) => {
    const text = own;
    if (clipboardData && text !== undefined) clipboardData.getData = () => text;
  },
  { capture: true },
);
// Something else may be copied while the visitor is away.
addEventListener("blur", () => (own = undefined));
