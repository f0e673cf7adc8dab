// Counts the page's frames, and times the longest as its size changes. See docs/speed.md.
//
//     web/test frames.bench.js

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as site from "./harness.js";

const REPLAY = readFileSync(join(site.ROOT, "tests/formats/games/abyss-expert.replay"));
/** The seconds into it at which a multiball has begun. */
const MULTIBALL = 43;

/** The length of each frame over so many seconds, in ms, from the shortest up. */
const frameTimes = (page, seconds) =>
  page.evaluate(async (length) => {
    const times = [];
    for (let last = await new Promise(requestAnimationFrame), end = last + length; last < end;) {
      const now = await new Promise(requestAnimationFrame);
      times.push(now - last);
      last = now;
    }
    return times.sort((a, b) => a - b);
  }, 1000 * seconds);

const describe = (times, seconds) =>
  `${(times.length / seconds).toFixed(1)} frames a second, the longest ${times.at(-1).toFixed(0)} ms`;

async function watch(t, options, settings) {
  const value = JSON.stringify({ pinball_settings: 2, ...settings });
  const localStorage = [{ name: "pinball/settings.json", value }];
  const origins = [{ origin: new URL(site.ADDRESS).origin, localStorage }];
  const page = await site.open(await site.visitor(t, { ...options, storageState: { origins } }));
  await site.drop(page, "game.replay", REPLAY);
  await site.expect(page, { screen: "replay" });
  await page.waitForTimeout(1000 * MULTIBALL);
  return page;
}

for (const [view, settings] of [
  ["the player's view", {}],
  ["the whole table", { follows_ball: false }],
  ["the camera", { follows_ball: true }],
]) {
  test(`1280 × 720, with ${view}`, async (t) => {
    const page = await watch(t, { viewport: { width: 1280, height: 720 } }, settings);
    t.diagnostic(describe(await frameTimes(page, 10), 10));
  });
}

test("a phone that is turned", async (t) => {
  const page = await watch(t, site.PHONE, {});
  t.diagnostic(`still: ${describe(await frameTimes(page, 4), 4)}`);
  for (const turn of [1, 2, 3, 4]) {
    const { width, height } = page.viewportSize();
    const times = frameTimes(page, 4);
    await page.waitForTimeout(500);
    await page.setViewportSize({ width: height, height: width });
    t.diagnostic(`turn ${turn}: ${describe(await times, 4)}`);
  }
});
