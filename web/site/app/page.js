// All that the game can call. `src/platform/page.rs` declares and describes it.

import { hasUnwritten } from "./database.js";
import { find } from "./elements.js";

export { copyText } from "./clipboard.js";
export { alert, copyLink, stop, toast } from "./dialogs.js";
export { download, showFiles } from "./files.js";
export { locate, located, nextRequest, requestBytes } from "./requests.js";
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

export const address = () => location.origin + location.pathname;

export const warn = (/** @type {string} */ words) => console.warn(words);

export const isHandheld = () => matchMedia("(pointer: coarse)").matches;

/** egui decides between Cmd and Ctrl by the same test. */
export const isMac = () => /mac/i.test(navigator.userAgent);

export const canFillScreen = () => Boolean(document.fullscreenEnabled);

addEventListener("beforeunload", (event) => {
  if (document.body.dataset.unsaved === "true" || hasUnwritten()) event.preventDefault();
});

/** @param {number} seconds */
export function vibrate(seconds) {
  if (top === self && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(1000 * seconds);
}

let fillsScreen = false;

/** @param {boolean} isOn */
export function fillScreen(isOn) {
  fillsScreen = isOn;
  if (!isOn && document.fullscreenElement) document.exitFullscreen();
  if (navigator.userActivation?.isActive) enterFullScreen();
}

/** It asks once for each choice, so that the browser's own way out is not undone. */
function enterFullScreen() {
  if (fillsScreen && document.fullscreenEnabled) {
    document.documentElement.requestFullscreen().then(
      () => (fillsScreen = false),
      () => {},
    );
  }
}
addEventListener("pointerup", enterFullScreen);
addEventListener("keydown", enterFullScreen);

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
  if (dataset.table !== state.table) document.title = `${state.table} · Pinball`;
  const spoken = find("p", "#spoken");
  const words = state.screen === "game-over" ? `Game over: ${state.score} points` : state.row;
  if (spoken.textContent !== words) spoken.textContent = words;
  Object.assign(dataset, state);
}
