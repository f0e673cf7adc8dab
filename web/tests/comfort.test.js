// The address, a game that is left, the browser's own keys, and what the page knows of the visitor.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as site from "./harness.js";

const SMALL = { viewport: { width: 400, height: 560 } };

const settings = async (page) => JSON.parse((await site.stored(page, "settings"))[0][1]);

const hears = (page, words) =>
  page.waitForFunction((wanted) => document.querySelector("#spoken").textContent === wanted, words);

test("the address follows the table, and a reload comes back to the chooser or to the game", async (t) => {
  const page = await site.open(await site.visitor(t, SMALL));
  await page.keyboard.press("ArrowDown");
  await page.waitForURL(/#minotaur$/);
  await page.reload();
  await site.expect(page, { table: "Minotaur", screen: "menu", row: "Minotaur" });

  await site.drop(page, "100% mine & #1.toml", site.shortGame("Mine"));
  await site.expect(page, { table: "Mine", screen: "playing" });
  await page.reload();
  await site.expect(page, { table: "Mine", screen: "playing" });

  const friend = await site.open(await site.visitor(t, SMALL), page.url());
  await friend.getByText("use Share in the menu").waitFor();
});

test("a game outlives a reload in mid-ball and a closed tab, ranks, and has a whole replay", async (t) => {
  const context = await site.visitor(t, SMALL);
  let page = await site.open(context, site.linkTo(site.shortGame("Short")));
  await site.getUnderWay(page);
  await page.reload();
  await site.expect(page, { row: "Go on" });
  await site.shot(page, "go-on");
  await site.choose(page, "Go on");
  await site.expect(page, { screen: "paused" });
  const [{ score }, address] = [await site.state(page), page.url()];
  assert(score > 0);

  await page.close({ runBeforeUnload: true });
  await page.waitForEvent("close");
  page = await site.open(context, address);
  await site.choose(page, "Go on");
  await site.expect(page, { screen: "paused", score });
  const last = await site.playOut(page, () => site.plungeByKey(page));
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");
  for (const row of ["Menu", "Files"]) await site.choose(page, row);
  const line = page.locator("#files p", { hasNotText: "unfinished" }).last();
  const file = await site.downloaded(page, () => line.getByText("Download").click());
  assert.match(site.pinball("replay", file, "--verify"), /exactly as recorded/);
  const { scores, start } = JSON.parse(readFileSync(file, "utf8"));
  assert.deepEqual(
    [scores, "new_game" in start, await site.stored(page, "games/")],
    [[last], true, []],
  );
});

test("Tab leaves the flippers working", async (t) => {
  const page = await site.open(await site.visitor(t, SMALL), `${site.ADDRESS}#starter`);
  await page.keyboard.press("Tab");
  await page.keyboard.down("z");
  await site.expect(page, { flippers: "true,false" });
});

test("leaving full screen by the browser's way pauses, and turns the setting off", async (t) => {
  const page = await site.open(await site.visitor(t, SMALL), `${site.ADDRESS}#starter`);
  await page.keyboard.press("Escape");
  for (const row of ["Settings", "Full screen"]) await site.choose(page, row);
  await page.waitForFunction(() => document.fullscreenElement);
  for (const row of ["Back", "Resume"]) await site.choose(page, row);
  await site.expect(page, { screen: "playing" });
  await page.evaluate(() => document.exitFullscreen());
  await site.expect(page, { screen: "menu" });
  assert.equal((await settings(page)).full_screen, false);
});

test("reduced motion turns reduced flashing on, a screen reader hears it, and the player can overrule it", async (t) => {
  const page = await site.open(
    await site.visitor(t, { ...SMALL, reducedMotion: "reduce" }),
    `${site.ADDRESS}#starter`,
  );
  await page.keyboard.press("Escape");
  await site.choose(page, "Settings");
  await hears(page, "Settings. Effects volume: 7");
  assert.equal((await settings(page)).reduced_flashing, true);
  await site.choose(page, "Reduced flashing");
  await hears(page, "Reduced flashing: Off");
  await page.reload();
  await site.expect(page, { screen: "playing" });
  await site.frames(page, 5);
  assert.equal((await settings(page)).reduced_flashing, false);
});

test("keys are shown as the browser says that they are labelled", async (t) => {
  const context = await site.visitor(t, SMALL);
  await context.addInitScript(() => {
    if (navigator.keyboard) navigator.keyboard.getLayoutMap = async () => new Map([["KeyZ", "y"]]);
  });
  const page = await site.open(context, `${site.ADDRESS}#starter`);
  await page.keyboard.press("Escape");
  for (const row of ["Settings", "Keys"]) await site.choose(page, row);
  await site.expect(page, { row: "Left flipper", value: "Y, Left, Shift" });
});

test("a shove of the phone nudges once, and only with that setting on", async (t) => {
  const nudges = [];
  for (const motion_nudge of [false, true]) {
    const stored = site.holding({
      "settings.json": JSON.stringify({ pinball_settings: 2, motion_nudge }),
    });
    const page = await site.open(
      await site.visitor(t, { ...SMALL, ...stored }),
      `${site.ADDRESS}#starter`,
    );
    await site.frames(page, 5);
    // A tremor, a shove to the left, and the jolt as the phone stops.
    await page.evaluate(() => {
      for (const x of [1, -7, 7])
        dispatchEvent(new DeviceMotionEvent("devicemotion", { acceleration: { x, y: 0, z: 0 } }));
    });
    await page.keyboard.press("z");
    const inputs = await site.inputsOfGame(page);
    nudges.push(inputs.map(([, buttons]) => buttons & 0b111000).filter(Boolean));
    await page.close();
  }
  assert.deepEqual(nudges, [[], [0b1000]]);
});
