// Messages over the game. Their words are only ever set as text.

import { find } from "./elements.js";

/** The ms that a toast is shown for. */
const TOAST = 3000;

const toast = find("p", "#toast");
const share = find("dialog", "#share");
let toastTimer = 0;

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("close", () => find("canvas").focus());
  // The key that has opened it may still be down.
  dialog.addEventListener("keydown", (event) => event.repeat && event.preventDefault());
}

/** @param {HTMLDialogElement} dialog */
export function show(dialog) {
  if (!dialog.open) dialog.showModal();
}

/** @param {string} words */
export function alert(words) {
  find("pre").textContent = words;
  show(find("dialog", "#alert"));
}

/** @param {string} link */
async function copy(link) {
  await navigator.clipboard.writeText(link);
  Object.assign(toast, { textContent: "The link is copied", hidden: false });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.hidden = true), TOAST);
}

/**
 * Where the page may not use the clipboard by itself, it shows the link.
 * @param {string} link
 */
export function copyLink(link) {
  const box = find("input", "", share);
  const offer = () => {
    box.value = link;
    show(share);
    box.select();
  };
  const isAllowed = document.featurePolicy?.allowsFeature("clipboard-write") ?? true;
  if (isAllowed) copy(link).catch(offer);
  else offer();
}

// This older way works in any frame, and without https.
find("button", "[value=copy]").addEventListener("click", () => {
  find("input", "", share).select();
  document.execCommand("copy");
});
