// The page round the game: its notices, its loading, its keys, frames, and playing offline.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as site from "./harness.js";

test("the site has the notices of its crates and its fonts", () => {
  const notices = readFileSync(join(site.SITE, "notices.txt"), "utf8");
  for (const words of ["bevy_ecs", "symphonia", "Mozilla Public License", "SIL OPEN FONT LICENSE"])
    assert(notices.includes(words), words);
  assert.match(notices, /Included with .*notosans/);
});

test("a progress bar shows before the game arrives", async (t) => {
  const page = await (await site.visitor(t)).newPage();
  await page.route("**/pinball.bin", () => {});
  await page.goto(site.ADDRESS);
  assert(await page.locator("progress").isVisible());
  await site.shot(page, "loading");
});

test("a browser without WebGL2 gets a plain message", async (t) => {
  const context = await site.visitor(t);
  await context.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  const page = await site.open(context);
  assert(await page.getByText("This game needs WebGL2").isVisible());
});

test("in a frame the game's keys scroll nothing, and the browser keeps its shortcuts", async (t) => {
  const host = `<link rel="icon" href="data:,"><body style="height: 300vh"><iframe src="./#abyss" width="700" height="520"></iframe>`;
  site.server.edit = (path, read) => (path === "host.html" ? host : read(path));
  const page = await (await site.visitor(t)).newPage();
  await page.goto(`${site.ADDRESS}host.html`);
  const frame = page.frames()[1];
  await site.expect(frame, { table: "Abyss" });
  await page.mouse.click(100, 100);
  await frame.evaluate(() => {
    globalThis.events = [];
    addEventListener("keydown", (event) => events.push(event), { capture: true });
  });
  for (const key of ["Space", "ArrowDown", "F1", "F12", "Control+l"])
    await page.keyboard.press(key);
  await page.keyboard.down("z");
  await site.expect(frame, { flippers: "true,false" });
  await site.shot(page, "frame");
  const taken = await frame.evaluate(() =>
    events.filter((event) => event.defaultPrevented).map(({ key }) => key),
  );
  assert.deepEqual(taken, [" ", "ArrowDown", "F1", "z"]);
  assert.deepEqual(
    [await page.evaluate(() => scrollY), (await site.state(frame)).table],
    [0, "Abyss"],
  );
});

test("with Ctrl as one flipper, the other still works", async (t) => {
  const keys = { left_flipper: ["ControlLeft"], right_flipper: ["KeyM"] };
  const context = await site.visitor(
    t,
    site.holding({ "settings.json": JSON.stringify({ pinball_settings: 2, keys }) }),
  );
  const page = await site.open(context, `${site.ADDRESS}#starter`);
  await page.keyboard.down("ControlLeft");
  await page.keyboard.down("KeyM");
  await site.expect(page, { flippers: "true,true" });
});

test("an update that fails or stalls falls back to the version that is kept", async (t) => {
  const expected = /Failed to load resource|Failed to fetch/;
  const page = await site.open(
    await site.visitor(t, { viewport: { width: 320, height: 240 }, expected }),
  );
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const [old] = /[0-9a-f]{16}/.exec(readFileSync(join(site.SITE, "index.html"), "utf8"));
  for (const [file, fault] of [
    ["main.js", () => assert.fail("it is missing")],
    ["pinball.bin", () => assert.fail("it is missing")],
    ["pinball.bin", (bytes) => bytes.subarray(0, 100_000)],
    ["pinball.bin", () => null],
    ["style.css", () => null],
  ]) {
    site.server.edit = (path, read) => {
      if (!path.includes("/")) return `${read(path)}`.replaceAll(old, "newer");
      const bytes = read(path.replace("newer", old));
      return path === `newer/${file}` ? fault(bytes) : bytes;
    };
    await page.reload({ waitUntil: "commit" });
    await site.expect(page, { screen: "menu" });
    assert.equal(
      await page.locator("script").getAttribute("src"),
      `${old}/main.js`,
      `${file}: ${fault}`,
    );
  }
});

test("it plays offline, and picks up a new version with the visitor's tables", async (t) => {
  const context = await site.visitor(t, { viewport: { width: 320, height: 240 } });
  const page = await site.open(context);
  await site.drop(page, "mine.toml", site.shortGame("Mine"));
  await site.expect(page, { table: "Mine" });
  await page.waitForFunction(() => navigator.serviceWorker.controller);

  const [old] = /[0-9a-f]{16}/.exec(readFileSync(join(site.SITE, "index.html"), "utf8"));
  const version = () => page.locator("script").getAttribute("src");
  site.server.edit = (path, read) =>
    path.includes("/")
      ? read(path.replace("newer", old))
      : `${read(path)}`.replaceAll(old, "newer");
  await page.reload();
  await site.expect(page, { screen: "playing" });
  assert.equal(await version(), "newer/main.js");
  await page.evaluate(async () => {
    const registration = await (await navigator.serviceWorker.ready).update();
    while (!registration.waiting) await new Promise((resolve) => setTimeout(resolve, 100));
  });

  site.server.edit = () => assert.fail("the site is down");
  await context.setOffline(true);
  await page.reload();
  await site.expect(page, { table: "Mine", screen: "playing" });
  assert.equal(await version(), "newer/main.js");
});
