// All that the game can call. `src/platform/page.rs` declares and describes it.

import { follow } from "./address.js";
import { hasUnwritten } from "./database.js";
import { find } from "./elements.js";
import { typeAt } from "./typing.js";

export { copyText } from "./clipboard.js";
export { isHandheld, isMac, vibrate, watchMotion } from "./devices.js";
export { alert, stop, toast } from "./dialogs.js";
export { download, pickFile, showFiles } from "./files.js";
export { locate, located, nextRequest, requestBytes } from "./requests.js";
export { canFillScreen, fillScreen } from "./screen.js";
export { share } from "./sharing.js";
export { addClip, playClip, removeClip, setMusic, setRolling } from "./sound.js";
export {
  fileTime,
  listFiles,
  readFile,
  removeFile,
  tryLock,
  unlock,
  writeFile,
} from "./storage.js";
export { endTask, isTaskFinished, startTask } from "./tasks.js";
export { now, takeTimes } from "./times.js";
export { typeAt } from "./typing.js";

export const address = () => location.origin + location.pathname;

export const warn = (/** @type {string} */ words) => console.warn(words);

addEventListener("beforeunload", (event) => {
  if (document.body.dataset.unsaved === "true" || hasUnwritten()) event.preventDefault();
});

/** @param {string} json */
export function report(json) {
  const state = JSON.parse(json);
  const { dataset } = document.body;
  if (dataset.screen === "stopped") return;
  if (dataset.screen === undefined) {
    find("section", "#loading").hidden = true;
    // In a frame, the game waits to be clicked.
    if (top === self) find("canvas").focus();
  }
  if (state.screen !== "editor") typeAt();
  if (dataset.table !== state.table) document.title = `${state.table} · Pinball`;
  if (dataset.address !== state.address || dataset.choosing !== `${state.choosing}`)
    follow(state.address, state.choosing);
  // A screen reader hears what a page says as it opens, and then only the row that has the focus.
  const isNew = dataset.summary !== state.summary;
  if (isNew || dataset.row !== state.row || dataset.value !== state.value) {
    const row = [state.row, state.value].filter(Boolean).join(": ");
    find("p", "#spoken").textContent = [isNew && state.summary, row].filter(Boolean).join(". ");
  }
  Object.assign(dataset, state);
}
