// What the browser knows of the visitor's phone, keyboard and gamepads.

import { request } from "./requests.js";

/** The acceleration along the screen, in m/s², that counts as a shove. A tap of a thumb gives less. */
const SHOVE = 4;
/** The ms after a shove in which the phone's coming to rest is not taken for another. */
const SETTLING = 500;

export const isHandheld = () => matchMedia("(pointer: coarse)").matches;

/** egui decides between Cmd and Ctrl by the same test. */
export const isMac = () => /mac/i.test(navigator.userAgent);

/** Tells the game of the system's wish for reduced motion and of the keyboard's layout. */
export function describeDevices() {
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  calm.onchange = () => request({ calm: calm.matches });
  request({ calm: calm.matches });
  navigator.keyboard?.getLayoutMap().then(
    (layout) => request({ keyboard: Object.fromEntries(layout) }),
    // A frame may not ask, and the game then learns each key as it is pressed.
    () => {},
  );
}

/**
 * @param {number} seconds
 * @param {number} strength
 */
export function vibrate(seconds, strength) {
  const duration = 1000 * seconds;
  // A phone's motor has one strength, so a soft rumble is a short one.
  if (top === self && navigator.userActivation?.hasBeenActive)
    navigator.vibrate?.((duration * strength) / 2);
  if (document.body.dataset.gamepad !== "true") return;
  for (const pad of navigator.getGamepads()) {
    const effect = { duration, strongMagnitude: strength, weakMagnitude: strength };
    pad?.vibrationActuator?.playEffect("dual-rumble", effect).catch(() => {});
  }
}

let lastShove = -Infinity;

/** @param {DeviceMotionEvent} event */
function feel({ acceleration, timeStamp }) {
  // The sensor's axes stay with the phone when the picture turns.
  const angle = ((screen.orientation?.angle ?? 0) * Math.PI) / 180;
  const [x, y] = [acceleration?.x ?? 0, acceleration?.y ?? 0];
  const [right, up] = [
    x * Math.cos(angle) - y * Math.sin(angle),
    x * Math.sin(angle) + y * Math.cos(angle),
  ];
  if (Math.hypot(right, up) < SHOVE || timeStamp < lastShove + SETTLING) return;
  lastShove = timeStamp;
  if (Math.abs(right) > Math.abs(up)) request({ nudge: right > 0 ? "right" : "left" });
  else if (up > 0) request({ nudge: "up" });
}

/** An iPhone gives no motion until it has been asked, and may be asked only at a touch. */
function askForMotion() {
  const { requestPermission } = /** @type {{ requestPermission?: () => Promise<string> }} */ (
    globalThis.DeviceMotionEvent ?? {}
  );
  requestPermission?.call(DeviceMotionEvent).then(
    (answer) => {
      removeEventListener("touchend", askForMotion);
      if (answer !== "granted")
        request({ tell: "The browser does not let the page feel the phone move." });
    },
    () => {},
  );
}

let isWatching = false;

/** @param {boolean} isOn */
export function watchMotion(isOn) {
  if (isOn === isWatching) return;
  isWatching = isOn;
  if (isOn) {
    addEventListener("devicemotion", feel);
    addEventListener("touchend", askForMotion);
  } else {
    removeEventListener("devicemotion", feel);
    removeEventListener("touchend", askForMotion);
  }
}
