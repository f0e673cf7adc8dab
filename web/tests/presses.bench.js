// Presses a key and a finger at known times, and compares the intervals with the replay's.
// See docs/speed.md.
//
//     web/test presses.bench.js

import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import * as site from "./harness.js";

const CHANGES = 80;
/** It is small, so that a software renderer leaves the browser time for its input. */
const VIEWPORT = { width: 240, height: 360 };

/** Gives Chromium an event as the system would, and returns its time in ms. */
function send(input, method, options) {
  const time = performance.timeOrigin + performance.now();
  input.send(method, { ...options, timestamp: time / 1000 });
  return time;
}

/** Runs in the page. It is a touch that takes a steady 30 ms to arrive. */
function touchLate(type) {
  const event = new PointerEvent(type, { pointerType: "touch", clientX: 30, clientY: 300 });
  Object.defineProperty(event, "timeStamp", { value: performance.now() - 30 });
  document.querySelector("canvas").dispatchEvent(event);
  return event.timeStamp;
}

/** Each makes a press or a release, and returns its time. */
const DEVICES = {
  key: (isDown, input) =>
    send(input, "Input.dispatchKeyEvent", {
      type: isDown ? "keyDown" : "keyUp",
      code: "KeyZ",
      key: "z",
    }),
  finger: (isDown, input) =>
    send(input, "Input.dispatchTouchEvent", {
      type: isDown ? "touchStart" : "touchEnd",
      touchPoints: isDown ? [{ x: 30, y: 300 }] : [],
    }),
  "steadily late finger": (isDown, _, page) =>
    page.evaluate(touchLate, isDown ? "pointerdown" : "pointerup"),
};

/** An event whose time is long past counts at the first tick of its frame. */
const hideTimes = () => Object.defineProperty(Event.prototype, "timeStamp", { value: 0 });

async function measure(t, press, isTimed) {
  const context = await site.visitor(t, { hasTouch: true, viewport: VIEWPORT });
  if (!isTimed) await context.addInitScript(hideTimes);
  const page = await site.open(context, site.linkTo(site.shortGame("Timed")));
  const input = await context.newCDPSession(page);
  await page.waitForTimeout(8000);
  const sent = [];
  for (let change = 0; change < CHANGES; change++) {
    await sleep(110 + 90 * Math.random());
    sent.push(await press(change % 2 === 0, input, page));
  }
  const gaps = await site.gapsBetweenInputs(page);
  const errors = gaps.map((gap, place) => Math.abs(gap - (sent[place + 1] - sent[place])));
  const rms = Math.hypot(...errors) / Math.sqrt(errors.length);
  t.diagnostic(`out by ${rms.toFixed(1)} ms RMS, and by ${Math.max(...errors).toFixed(1)} at most`);
}

for (const [device, press] of Object.entries(DEVICES)) {
  test(`the intervals between the presses of a ${device}`, (t) => measure(t, press, true));
}
test("the same for a key that counts at its frame", (t) => measure(t, DEVICES.key, false));
