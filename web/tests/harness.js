// A visitor to the built site, in headless Chromium. CHROMIUM names the browser if it is not on the PATH.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";
import { ADDRESS, SHOTS, run, server } from "./server.js";

export * from "./server.js";

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? run("which", "chromium"),
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
});
after(() => browser.close());

export const PHONE = {
  viewport: { width: 390, height: 844 },
  deviceScaleFactor: 3,
  isMobile: true,
  hasTouch: true,
};

/** A new visitor. An error on the console that is not `expected`, or a request to another address, fails the test. */
export async function visitor(test, { expected, ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 1000, height: 640 }, ...options });
  context.setDefaultTimeout(120_000);
  const errors = [];
  context.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  context.on("weberror", (error) => errors.push(error.error().stack));
  context.on(
    "request",
    (request) =>
      request.url().replace("blob:", "").startsWith(ADDRESS) || errors.push(request.url()),
  );
  test.after(async () => {
    await context.close();
    server.edit = (path, read) => read(path);
    assert.deepEqual(
      errors.filter((error) => !expected?.test(error)),
      [],
    );
  });
  return context;
}

/** The options for a visitor whose `localStorage` has these texts, by their paths. */
export function holding(files) {
  const localStorage = Object.entries(files).map(([path, value]) => ({
    name: `pinball/${path}`,
    value,
  }));
  return {
    storageState: { cookies: [], origins: [{ origin: new URL(ADDRESS).origin, localStorage }] },
  };
}

/** Waits until the game reports this of itself. */
export async function expect(page, wanted) {
  const matches = (members) =>
    Object.entries(members).every(([key, value]) => document.body.dataset[key] === value);
  await page.waitForFunction(matches, wanted).catch(async () => {
    assert.fail(`wanted ${JSON.stringify(wanted)}, found ${JSON.stringify(await state(page))}`);
  });
}

export const state = (page) => page.evaluate(() => ({ ...document.body.dataset }));

export async function open(context, address = ADDRESS) {
  const page = await context.newPage();
  await page.goto(address);
  await page.waitForFunction(() => document.body.dataset.screen);
  return page;
}

/** A software renderer keeps no timetable, so tests wait for frames. */
export const frames = (page, count) =>
  page.evaluate(async (left) => {
    while (left--) await new Promise(requestAnimationFrame);
  }, count);

export async function shot(page, name) {
  await page.waitForTimeout(1500);
  await frames(page, 3);
  return page.screenshot({ path: join(SHOTS, `${name}.png`) });
}

/** Gives a row or a button of the menu the focus, and chooses it. */
export async function choose(page, row) {
  await page.waitForFunction(() => document.body.dataset.row);
  for (let now; (now = (await state(page)).row) !== row;) {
    await page.keyboard.press("Tab");
    await page.waitForFunction((old) => document.body.dataset.row !== old, now);
  }
  await page.keyboard.press("Space");
  await frames(page, 2);
}

export async function plungeByKey(page) {
  await page.keyboard.down("Space");
  await page.waitForTimeout(1500);
  await frames(page, 8);
  await page.keyboard.up("Space");
}

/** Plunges, and waits for the first points. */
export async function getUnderWay(page) {
  await plungeByKey(page);
  await page.waitForFunction(() => document.body.dataset.score > 0);
}

/** The visitor's files in `localStorage` whose paths start so. */
export const stored = (page, start) =>
  page.evaluate(
    (prefix) =>
      Object.entries(localStorage)
        .filter(([key]) => key.startsWith(prefix))
        .sort(),
    `pinball/${start}`,
  );

export async function drop(page, name, bytes) {
  await page.evaluate(
    ([file, data]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(
        new File([Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0))], file),
      );
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    },
    [name, Buffer.from(bytes).toString("base64")],
  );
}

/** Does something that starts a download, and returns the file's path. */
export async function downloaded(page, start) {
  const [download] = await Promise.all([page.waitForEvent("download"), start()]);
  const path = join(SHOTS, download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

/** Plunges whenever the ball may be back on the plunger, until the game asks for initials. */
export async function playOut(page, plunge) {
  for (const end = Date.now() + 300_000; Date.now() < end;) {
    await plunge();
    const isOver = () => ["initials", "game-over"].includes(document.body.dataset.screen);
    if (await page.waitForFunction(isOver, null, { timeout: 30_000 }).catch(() => false)) break;
  }
  await expect(page, { screen: "initials" });
  // Keys do nothing at first, as the player may still be flipping.
  await page.waitForTimeout(1200);
  return Number((await state(page)).score);
}

export async function openEditor(page) {
  await page.keyboard.press("F4");
  await expect(page, { screen: "editor" });
  await frames(page, 5);
}

/** Selects everything on the table, and moves it by a mm. */
export async function edit(page) {
  await page.keyboard.press("Control+a");
  await frames(page, 5);
  await page.keyboard.press("ArrowDown");
  await expect(page, { unsaved: "true" });
  await waitForFiles(page, "drafts/");
}

/** Waits until `localStorage` has at least so many files whose paths start so. */
export const waitForFiles = (page, start, count = 1) =>
  page.waitForFunction(
    ([prefix, least]) =>
      Object.keys(localStorage).filter((key) => key.startsWith(prefix)).length >= least,
    [`pinball/${start}`, count],
  );

/** The point of the canvas that shows these words, or this place on the table. */
export async function locate(page, sought) {
  const question = Array.isArray(sought) ? { place: sought } : { words: sought };
  const point = await page.evaluate((asked) => globalThis.page.locate(asked), question);
  assert(point, `"${sought}" is not shown`);
  return point;
}

/** The editor notices a button only once the pointer has been over it. */
export async function click(page, sought) {
  const [x, y] = await locate(page, sought);
  await page.mouse.move(x, y);
  await frames(page, 3);
  await page.mouse.click(x, y, { delay: 50 });
  await frames(page, 3);
}

export async function tap(page, words) {
  await page.touchscreen.tap(...(await locate(page, words)));
  await frames(page, 4);
}

/** Downloads the last file that *Files* lists, which is the oldest replay, and returns its path. */
export const downloadReplay = (page) =>
  downloaded(page, () => page.locator("#files p").last().getByText("Download").click());

/** Starts a new game, and returns the inputs of the last one, whose ball must not have been plunged. */
export async function inputsOfGame(page) {
  await frames(page, 5);
  await page.keyboard.press("n");
  await page.keyboard.press("Escape");
  await choose(page, "Files");
  return JSON.parse(readFileSync(await downloadReplay(page))).inputs;
}

/** The ticks between the presses and releases of that game. */
export const gapsBetweenInputs = async (page) =>
  (await inputsOfGame(page)).slice(2).map(([gap]) => gap);
