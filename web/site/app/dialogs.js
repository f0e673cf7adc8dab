// Messages over the game. Their words are only ever set as text.

import { find } from "./elements.js";

/** The ms that a toast is shown for, and how many more for each of its letters. */
const TOAST = 2000;
const READING = 80;

const toastBox = find("p", "#toast");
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

/** @param {string} words */
export function toast(words) {
  Object.assign(toastBox, { textContent: words, hidden: false });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toastBox.hidden = true), TOAST + READING * words.length);
}

/** @param {string} link */
async function copy(link) {
  await navigator.clipboard.writeText(link);
  toast("The link is copied");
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

/**
 * Covers the game with a message. The first one stays.
 * @param {string} words
 */
export function stop(words) {
  const [loading, progress] = [find("section", "#loading"), find("progress")];
  if (progress.hidden) return;
  find("p", "", loading).textContent = words;
  [loading.hidden, progress.hidden] = [false, true];
  document.body.dataset.screen = "stopped";
}
