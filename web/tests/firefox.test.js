// One visit in Firefox, which FIREFOX names if it is not on the PATH. Playwright drives only its own build
// of that browser, so this uses Puppeteer.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import * as site from "./server.js";

test("in Firefox a game is chosen, outlives a reload, is signed, and verifies on the desktop", async (t) => {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath:
      process.env.FIREFOX ?? site.run("sh", "-c", "command -v firefox-esr || command -v firefox"),
    defaultViewport: { width: 1000, height: 640 },
    extraPrefsFirefox: { "webgl.force-enabled": true },
  });
  t.after(() => browser.close());
  const [page, errors] = [await browser.newPage(), []];
  page.setDefaultTimeout(120_000);
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  const state = () => page.evaluate(() => ({ ...document.body.dataset }));
  const expect = (key, value) =>
    page.waitForFunction((k, v) => document.body?.dataset[k] === v, {}, key, value);
  const shot = (name) =>
    setTimeout(1500).then(() => page.screenshot({ path: join(site.SHOTS, `firefox-${name}.png`) }));
  const plunge = () => page.keyboard.press(" ", { delay: 2000 });

  await page.goto(site.ADDRESS);
  await expect("row", "Sunny Pier");
  await page.keyboard.press("ArrowDown");
  await expect("address", "minotaur");
  await shot("chooser");

  await page.evaluate((link) => location.assign(link), site.linkTo(site.shortGame("Short")));
  await expect("table", "Short");
  await page.keyboard.press("Tab");
  await page.keyboard.down("/");
  await expect("flippers", "false,true");
  await page.keyboard.up("/");
  await plunge();
  await page.waitForFunction(() => document.body.dataset.score > 0);

  await page.reload();
  await expect("row", "Go on");
  await page.keyboard.press(" ");
  await expect("screen", "paused");
  assert((await state()).score > 0);
  for (let tries = 0; tries < 100 && (await state()).screen !== "initials"; tries++) {
    await page.keyboard.press("ArrowDown", { delay: 2000 });
    await setTimeout(1000);
  }
  await setTimeout(1000);
  await page.keyboard.type("fox\n");
  await expect("screen", "game-over");
  await shot("results");

  const { score, summary } = await state();
  assert.match(summary, /1st place for FOX/);
  const text = await page.evaluate(() =>
    new TextDecoder().decode(page.readFile(page.listFiles("replays").at(-1), Infinity)),
  );
  const file = join(site.SHOTS, "firefox.replay");
  writeFileSync(file, text);
  assert.match(site.pinball("replay", file, "--verify"), /exactly as recorded/);
  assert.deepEqual([JSON.parse(text).scores, errors], [[Number(score)], []]);
});
