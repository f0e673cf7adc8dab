// Messages over the game. Their words are only ever set as text.

import { find } from "./elements.js";

/** The ms that a toast is shown for, and how many more for each of its letters. */
const TOAST = 2000;
const READING = 80;

const toastBox = find("p", "#toast");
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
