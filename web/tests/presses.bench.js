// Presses a key and a finger at known times, and compares the intervals with the replay's.
// See docs/speed.md.
//
//     web/test presses.bench.js

import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import * as site from "./harness.js";

const CHANGES = 80;

/** How to send a press or a release, as Chromium's input takes it from the system. */
const DEVICES = {
  key: (isDown) => [
    "Input.dispatchKeyEvent",
    { type: isDown ? "keyDown" : "keyUp", code: "KeyZ", key: "z" },
  ],
  finger: (isDown) => [
    "Input.dispatchTouchEvent",
    { type: isDown ? "touchStart" : "touchEnd", touchPoints: isDown ? [{ x: 50, y: 500 }] : [] },
  ],
};

/** An event whose time is long past counts at the first tick of its frame. */
const hideTimes = () => Object.defineProperty(Event.prototype, "timeStamp", { value: 0 });

async function measure(t, event, isTimed) {
  const context = await site.visitor(t, { hasTouch: true });
  if (!isTimed) await context.addInitScript(hideTimes);
  const page = await site.open(context, site.linkTo(site.shortGame("Timed")));
  const input = await context.newCDPSession(page);
  await page.waitForTimeout(8000);
  const sent = [];
  for (let change = 0; change < CHANGES; change++) {
    await sleep(110 + 90 * Math.random());
    const [method, options] = event(change % 2 === 0);
    sent.push(performance.timeOrigin + performance.now());
    input.send(method, { ...options, timestamp: sent.at(-1) / 1000 });
  }
  const gaps = await site.gapsBetweenInputs(page);
  const errors = gaps.map((gap, place) => Math.abs(gap - (sent[place + 1] - sent[place])));
  const rms = Math.hypot(...errors) / Math.sqrt(errors.length);
  t.diagnostic(`out by ${rms.toFixed(1)} ms RMS, and by ${Math.max(...errors).toFixed(1)} at most`);
}

for (const [device, event] of Object.entries(DEVICES)) {
  test(`the intervals between the presses of a ${device}`, (t) => measure(t, event, true));
}
test("the same for a key that counts at its frame", (t) => measure(t, DEVICES.key, false));
