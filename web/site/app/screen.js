// Full screen.

import { request } from "./requests.js";

/** Whether the setting is on. */
let isWanted = false;
/** Whether the screen has still to be filled, at the next key or touch. */
let isPending = false;

export const canFillScreen = () => Boolean(document.fullscreenEnabled);

/** @param {boolean} isOn */
export function fillScreen(isOn) {
  isWanted = isPending = isOn;
  if (!isOn && document.fullscreenElement) document.exitFullscreen();
  if (navigator.userActivation?.isActive) enter();
}

function enter() {
  if (isPending && document.fullscreenEnabled) {
    document.documentElement.requestFullscreen().then(
      () => (isPending = false),
      () => {},
    );
  }
}
addEventListener("pointerup", enter);
addEventListener("keydown", enter);

document.addEventListener("fullscreenchange", () => {
  if (isWanted && !document.fullscreenElement) request({ left_full_screen: null });
});
