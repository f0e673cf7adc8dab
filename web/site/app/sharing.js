// Sends a table to a friend, as a link or as a pack.

import { show, toast } from "./dialogs.js";
import { find } from "./elements.js";
import { download } from "./files.js";

const dialog = find("dialog", "#share");
const [box, copy] = [find("input", "", dialog), find("button", "[value=copy]")];
const [send, save] = [find("button", "#send"), find("button", "#save")];

/** @param {string} link */
async function copyByItself(link) {
  if (!(document.featurePolicy?.allowsFeature("clipboard-write") ?? true)) return false;
  try {
    await navigator.clipboard.writeText(link);
    return true;
  } catch {
    return false;
  }
}

/**
 * Where the page may not use the clipboard by itself, it shows the link.
 * @param {string} link
 * @param {string} drawbacks
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} [pack]
 */
export async function share(link, drawbacks, name, pack) {
  const isCopied = link !== "" && (await copyByItself(link));
  if (isCopied && !drawbacks) return toast("The link is copied");
  const words = [
    isCopied && "The link is copied.",
    drawbacks,
    pack && "The pack is one file that has it all.",
  ];
  find("p", "", dialog).textContent = words.filter(Boolean).join(" ");
  Object.assign(box, { value: link, hidden: !link });
  const files = pack ? [new File([pack], name, { type: "application/zip" })] : [];
  [copy.hidden, save.hidden, send.hidden] = [
    !link,
    !pack,
    !(pack && navigator.canShare?.({ files })),
  ];
  const keep = () => pack && download(name, pack);
  save.onclick = keep;
  // A browser may offer its share sheet, and then refuse this kind of file.
  send.onclick = () =>
    navigator.share({ files }).catch((error) => error.name === "AbortError" || keep());
  show(dialog);
  box.select();
}

// This older way works in any frame, and without https.
copy.addEventListener("click", () => {
  box.select();
  document.execCommand("copy");
});
