// When each frame and each press happened, in ms on the page's clock.

/** The game's names for the buttons of a standard gamepad. */
const PAD_BUTTONS =
  `South East West North LeftTrigger RightTrigger LeftTrigger2 RightTrigger2 Select
  Start LeftThumb RightThumb DPadUp DPadDown DPadLeft DPadRight Mode`.split(/\s+/);

/** A trigger goes down past the first of these shares of its travel, and up below the second. */
const TRAVEL = [0.75, 0.65];

/** A gamepad sends no events, and browsers read one at most this often. */
const POLL_MS = 4;

/** The presses and releases of fingers whose delays are remembered. */
const TOUCHES = 64;

/** @type {[string | number, boolean, number][]} */
const presses = [];
/** The gamepads' buttons that are down. */
const held = new Set();
let lastFrame = 0;

for (const type of /** @type {const} */ (["keydown", "keyup"])) {
  const note = (/** @type {KeyboardEvent} */ { code, repeat, timeStamp }) =>
    repeat || presses.push([code.replace("Meta", "Super"), type === "keydown", timeStamp]);
  addEventListener(type, note, { capture: true });
}

/**
 * How long before the last frame each recent touch had happened, as it reached the page.
 * @type {number[]}
 */
let delays = [];

/**
 * A touch may reach the page after its own frame has been played. So every touch counts later by the
 * longest recent delay, which keeps the intervals. One stall is left out.
 * @param {number} timeStamp
 */
function touchTime(timeStamp) {
  delays = [...delays.slice(1 - TOUCHES), Math.max(0, lastFrame - timeStamp)];
  return timeStamp + ([...delays].sort((a, b) => b - a)[1] ?? 0);
}

for (const type of /** @type {const} */ (["pointerdown", "pointerup"])) {
  const note = (/** @type {PointerEvent} */ { pointerType, pointerId, timeStamp }) =>
    pointerType === "touch" &&
    presses.push([pointerId >>> 0, type === "pointerdown", touchTime(timeStamp)]);
  addEventListener(type, note, { capture: true });
}

let hasGamepad = false;

function pollGamepads() {
  for (const pad of navigator.getGamepads()) {
    pad?.buttons.forEach(({ value }, place) => {
      const button = `${pad.index} ${place}`;
      const wasDown = held.has(button);
      if (value >= TRAVEL[Number(wasDown)] === wasDown) return;
      if (wasDown) held.delete(button);
      else held.add(button);
      presses.push([`Pad${PAD_BUTTONS[place]}`, !wasDown, pad.timestamp]);
    });
  }
}

const startPolling = () => (hasGamepad = Boolean(setInterval(pollGamepads, POLL_MS)));
addEventListener("gamepadconnected", startPolling, { once: true });

export const now = () => performance.now();

/**
 * A frame's time is that of the display's refresh, so that the ball moves evenly. A later press moves
 * it on, so that the press is within its frame.
 */
export function takeTimes() {
  if (hasGamepad) pollGamepads();
  const refresh = Number(document.timeline.currentTime ?? now());
  lastFrame = Math.min(now(), Math.max(lastFrame, refresh, ...presses.map(([, , time]) => time)));
  return JSON.stringify([lastFrame, presses.splice(0)]);
}
