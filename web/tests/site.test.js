// The page round the game: its size, its loading, its keys, frames, and playing offline.

import assert from "node:assert/strict";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as it from "./harness.js";

test("the whole site is at most 8 MB", () => {
  const files = readdirSync(it.SITE, { recursive: true }).map((name) =>
    statSync(join(it.SITE, name)),
  );
  const bytes = files.reduce((sum, file) => sum + (file.isFile() ? file.size : 0), 0);
  assert(bytes <= 8e6, `${bytes} bytes`);
});

test("a progress bar shows before the game arrives", async (t) => {
  const page = await (await it.visitor(t)).newPage();
  await page.route("**/pinball.bin", () => {});
  await page.goto(it.ADDRESS);
  assert(await page.locator("progress").isVisible());
  await it.shot(page, "loading");
});

test("a browser without WebGL2 gets a plain message", async (t) => {
  const context = await it.visitor(t);
  await context.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  const page = await it.open(context);
  assert(await page.getByText("This game needs WebGL2").isVisible());
});

test("in a frame the game's keys scroll nothing, and the browser keeps its shortcuts", async (t) => {
  const host = `<link rel="icon" href="data:,"><body style="height: 300vh"><iframe src="./#abyss" width="700" height="520"></iframe>`;
  it.server.edit = (path, read) => (path === "host.html" ? host : read(path));
  const page = await (await it.visitor(t)).newPage();
  await page.goto(`${it.ADDRESS}host.html`);
  const frame = page.frames()[1];
  await it.expect(frame, { table: "Abyss" });
  await page.mouse.click(100, 100);
  await frame.evaluate(() => {
    globalThis.events = [];
    addEventListener("keydown", (event) => events.push(event), { capture: true });
  });
  for (const key of ["Space", "ArrowDown", "F1", "F12", "Control+l"])
    await page.keyboard.press(key);
  await page.keyboard.down("z");
  await it.expect(frame, { flippers: "true,false" });
  await it.shot(page, "frame");
  const taken = await frame.evaluate(() =>
    events.filter((event) => event.defaultPrevented).map(({ key }) => key),
  );
  assert.deepEqual(taken, [" ", "ArrowDown", "F1", "z"]);
  assert.deepEqual(
    [await page.evaluate(() => scrollY), (await it.state(frame)).table],
    [0, "Abyss"],
  );
});

test("with Ctrl as one flipper, the other still works", async (t) => {
  const keys = { left_flipper: ["ControlLeft"], right_flipper: ["KeyM"] };
  const context = await it.visitor(
    t,
    it.holding({ "settings.json": JSON.stringify({ pinball_settings: 2, keys }) }),
  );
  const page = await it.open(context, `${it.ADDRESS}#starter`);
  await page.keyboard.down("ControlLeft");
  await page.keyboard.down("KeyM");
  await it.expect(page, { flippers: "true,true" });
});

test("an update that fails or stalls falls back to the version that is kept", async (t) => {
  const expected = /Failed to load resource|Failed to fetch/;
  const page = await it.open(
    await it.visitor(t, { viewport: { width: 320, height: 240 }, expected }),
  );
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const [old] = /[0-9a-f]{16}/.exec(readFileSync(join(it.SITE, "index.html"), "utf8"));
  for (const [file, fault] of [
    ["main.js", () => assert.fail("it is missing")],
    ["pinball.bin", () => assert.fail("it is missing")],
    ["pinball.bin", (bytes) => bytes.subarray(0, 100_000)],
    ["pinball.bin", () => null],
    ["style.css", () => null],
  ]) {
    it.server.edit = (path, read) => {
      if (!path.includes("/")) return `${read(path)}`.replaceAll(old, "newer");
      const bytes = read(path.replace("newer", old));
      return path === `newer/${file}` ? fault(bytes) : bytes;
    };
    await page.reload({ waitUntil: "commit" });
    await it.expect(page, { screen: "menu" });
    assert.equal(
      await page.locator("script").getAttribute("src"),
      `${old}/main.js`,
      `${file}: ${fault}`,
    );
  }
});

test("it plays offline, and picks up a new version with the visitor's tables", async (t) => {
  const context = await it.visitor(t, { viewport: { width: 320, height: 240 } });
  const page = await it.open(context);
  await it.drop(page, "mine.toml", it.shortGame("Mine"));
  await it.expect(page, { table: "Mine" });
  await page.waitForFunction(() => navigator.serviceWorker.controller);

  const [old] = /[0-9a-f]{16}/.exec(readFileSync(join(it.SITE, "index.html"), "utf8"));
  const version = () => page.locator("script").getAttribute("src");
  it.server.edit = (path, read) =>
    path.includes("/")
      ? read(path.replace("newer", old))
      : `${read(path)}`.replaceAll(old, "newer");
  await page.reload();
  await it.expect(page, { screen: "menu" });
  assert.equal(await version(), "newer/main.js");
  await page.evaluate(async () => {
    const registration = await (await navigator.serviceWorker.ready).update();
    while (!registration.waiting) await new Promise((resolve) => setTimeout(resolve, 100));
  });

  it.server.edit = () => assert.fail("the site is down");
  await context.setOffline(true);
  await page.reload();
  await it.choose(page, "mine.toml");
  await it.expect(page, { table: "Mine", screen: "playing" });
  assert.equal(await version(), "newer/main.js");
});
