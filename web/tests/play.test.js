// Whole games, and what is kept of them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as site from "./harness.js";

const scores = async (page) =>
  Object.values(JSON.parse((await site.stored(page, "scores"))[0][1]).tables);

async function verifyOnDesktop(page, score) {
  const file = await site.downloadReplay(page);
  assert.match(site.pinball("replay", file, "--verify"), /exactly as recorded/);
  const replay = JSON.parse(readFileSync(file, "utf8"));
  assert.deepEqual([replay.scores, replay.finished], [[score], true]);
}

test("a game by keyboard is heard, keeps its score over a reload, and verifies on the desktop", async (t) => {
  const context = await site.visitor(t);
  await context.addInitScript(() => {
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (when) {
      globalThis.audio = this.context;
      start.call(this, when);
    };
  });
  const page = await site.open(context);
  await site.shot(page, "chooser");
  await site.drop(page, "short.toml", site.shortGame("Short"));
  await site.expect(page, { table: "Short", screen: "playing" });
  await page.keyboard.down("z");
  await page.keyboard.down("/");
  await site.expect(page, { flippers: "true,true" });
  await page.waitForFunction(() => globalThis.audio?.state === "running");
  await site.shot(page, "keyboard");
  await page.keyboard.up("z");
  await page.keyboard.up("/");
  const score = await site.playOut(page, () => site.plungeByKey(page));
  await page.keyboard.type("web\n");
  await site.expect(page, { screen: "game-over" });

  await site.shot(page, "results");

  await page.reload();
  await site.expect(page, { table: "Short", screen: "playing" });
  await page.keyboard.press("Escape");
  await site.shot(page, "reloaded");
  const [[best]] = await scores(page);
  assert.deepEqual([best.initials, best.score], ["WEB", score]);
  await site.choose(page, "Files");
  await site.shot(page, "files");
  await page.getByText(`Short · ${score.toLocaleString("en")} · Classic`).waitFor();
  await verifyOnDesktop(page, score);
});

test("a game by touch, with two fingers down, verifies on the desktop", async (t) => {
  const page = await site.open(await site.visitor(t, site.PHONE), `${site.ADDRESS}#abyss`);
  await site.shot(page, "phone-guide");
  await site.drop(page, "short.toml", site.shortGame("Short"));
  await site.expect(page, { table: "Short" });
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints });
  const [left, right] = [
    { id: 1, x: 80, y: 600 },
    { id: 2, x: 310, y: 600 },
  ];
  await touch("touchStart", left);
  await site.expect(page, { flippers: "true,false" });
  await touch("touchStart", left, right);
  await site.expect(page, { flippers: "true,true" });
  await touch("touchEnd", left);
  await site.expect(page, { flippers: "false,true" });
  await touch("touchEnd");
  const score = await site.playOut(page, async () => {
    await touch("touchStart", right);
    await touch("touchMove", { ...right, y: 755 });
    await touch("touchEnd");
  });
  for (const key of "XYZ") await site.tap(page, key);
  await site.shot(page, "phone-initials");
  await site.tap(page, "Done");
  await site.expect(page, { screen: "game-over" });
  assert.equal((await scores(page))[0][0].initials, "XYZ");

  await site.shot(page, "phone-results");
  await site.tap(page, "Menu");
  await site.expect(page, { screen: "menu" });
  await site.shot(page, "phone-menu");
  await page.setViewportSize({ width: 844, height: 390 });
  await site.shot(page, "phone-menu-on-its-side");
  await site.choose(page, "Files");
  assert.equal(await page.getByRole("button", { name: "Edit" }).count(), 0);
  await verifyOnDesktop(page, score);
});

test("a dropped pack shows its pictures, loops its music, and is kept and downloaded whole", async (t) => {
  const context = await site.visitor(t);
  await context.addInitScript(() => {
    const { start } = AudioBufferSourceNode.prototype;
    globalThis.loops = [];
    AudioBufferSourceNode.prototype.start = function (when) {
      if (this.loop) loops.push(this.buffer.sampleRate);
      start.call(this, when);
    };
  });
  const page = await site.open(context);
  const file = join(site.ROOT, "tests/formats/pack-1.pinball");
  const pack = readFileSync(file);
  await site.drop(page, "media.pinball", pack);
  await site.expect(page, { table: "Media", screen: "playing" });
  await page.reload();
  await site.expect(page, { table: "Media", screen: "playing" });
  // A browser starts sound only at a key.
  await page.keyboard.press("z");
  await page.waitForFunction(() => loops.includes(22050));
  await site.shot(page, "pack");
  // Seen from above, its three pictures have the colours that the desktop's `render` gives them.
  await page.keyboard.press("c");
  const shown = await site.shot(page, "pack-from-above");
  const rendered = join(site.SHOTS, "pack-rendered.png");
  site.pinball("render", file, "--view", "above", "--scale", "2", "-o", rendered);
  const colorAt = (png, point) =>
    page.evaluate(
      async ([text, [x, y]]) => {
        const image = new Blob([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))]);
        const canvas = new OffscreenCanvas(1000, 640).getContext("2d");
        canvas.drawImage(await createImageBitmap(image), 0, 0);
        return [...canvas.getImageData(x, y, 1, 1).data.slice(0, 3)];
      },
      [png.toString("base64"), point],
    );
  for (const [channel, x] of [50, 150, 250].entries()) {
    const color = await colorAt(shown, await site.locate(page, [x, 50]));
    const expected = await colorAt(readFileSync(rendered), [2 * x, 100]);
    const isAlike = color.every((value, index) => Math.abs(value - expected[index]) <= 1);
    assert(isAlike && color[channel] > 200, `${color} is not ${expected}`);
  }

  await page.keyboard.press("Escape");
  await site.choose(page, "Files");
  const download = page.locator("#files p").last().getByText("Download");
  assert.deepEqual(readFileSync(await site.downloaded(page, () => download.click())), pack);
});

test("a table's own music plays, and the picture can be turned", async (t) => {
  const context = await site.visitor(t);
  await context.addInitScript(() => {
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (when) {
      globalThis.hasMusic ||= this.loop && this.buffer.duration > 10;
      start.call(this, when);
    };
  });
  const page = await site.open(context, `${site.ADDRESS}#spire`);
  await page.keyboard.press("Escape");
  await page.waitForFunction(() => globalThis.hasMusic);
  await site.choose(page, "Settings");
  await site.choose(page, "Rotate screen");
  await site.shot(page, "turned");
  assert.equal(JSON.parse((await site.stored(page, "settings"))[0][1]).rotation, "left");
});

test("games that a desktop recorded play out to the bit", async (t) => {
  const page = await site.open(await site.visitor(t, { viewport: { width: 320, height: 240 } }));
  for (const name of ["replay-1-resumed", "replay-1"]) {
    const bytes = readFileSync(join(site.ROOT, `tests/formats/${name}.replay`));
    await site.drop(page, "dropped", bytes);
    await site.expect(page, { screen: "replay" });
    await page.waitForFunction(() => document.body.dataset.screen !== "replay");
    await site.expect(page, { screen: "replay-over", score: `${JSON.parse(bytes).scores[0]}` });
  }
});

test("two tabs lose none of each other's settings, and one that is left pauses", async (t) => {
  const context = await site.visitor(t, { viewport: { width: 320, height: 240 } });
  const tabs = [await site.open(context), await site.open(context)];
  for (const [tab, row] of [
    [tabs[0], "Effects volume"],
    [tabs[1], "Reduced flashing"],
  ]) {
    await site.choose(tab, "Settings");
    await site.expect(tab, { row: "Effects volume" });
    await site.choose(tab, row);
    await site.frames(tab, 4);
  }
  const settings = JSON.parse((await site.stored(tabs[1], "settings"))[0][1]);
  assert.deepEqual([settings.volume, settings.reduced_flashing], [8, true]);

  await tabs[0].goto(`${site.ADDRESS}#abyss`);
  await site.expect(tabs[0], { table: "Abyss", screen: "playing" });
  await tabs[0].evaluate(() => {
    Object.defineProperty(document, "visibilityState", { value: "hidden" });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await site.expect(tabs[0], { screen: "paused" });
});

for (const [trouble, words, cause] of [
  [
    "full",
    /storage is full/,
    () => {
      for (let size = 1 << 22; size; size >>= 1) {
        try {
          localStorage.setItem(size, "x".repeat(size));
        } catch {}
      }
    },
  ],
  [
    "forbidden",
    /does not let the page keep/,
    () => {
      Object.defineProperty(globalThis, "localStorage", {
        get() {
          throw new DOMException("denied", "SecurityError");
        },
      });
    },
  ],
]) {
  test(`storage that is ${trouble} gives a notice, and a dropped table still plays`, async (t) => {
    const context = await site.visitor(t);
    await context.addInitScript(cause);
    const notice = context.waitForEvent("console", (message) => words.test(message.text()));
    const page = await site.open(context);
    await site.drop(page, "short.toml", site.shortGame("Short"));
    await Promise.all([notice, site.expect(page, { table: "Short", screen: "playing" })]);
    await site.shot(page, `storage-${trouble}`);
  });
}

test("a tap within one frame lasts as long as its events say", async (t) => {
  const page = await site.open(await site.visitor(t), site.linkTo(site.shortGame("Timed")));
  await site.frames(page, 20);
  const lasted = await page.evaluate(() => {
    const times = ["keydown", "keyup"].map((type) => {
      for (const end = performance.now() + 4; performance.now() < end;);
      const event = new KeyboardEvent(type, { code: "KeyZ", key: "z", bubbles: true });
      document.querySelector("canvas").dispatchEvent(event);
      return event.timeStamp;
    });
    return times[1] - times[0];
  });
  const [ticks] = await site.gapsBetweenInputs(page);
  // A frame of over 250 ms slows the game down, and the tap with it.
  assert(ticks >= 1 && ticks < lasted + 2, `${ticks} ticks for ${lasted} ms`);
});

test("a worker finds the shots to practise, and a flip at one is judged", async (t) => {
  const page = await site.open(await site.visitor(t), `${site.ADDRESS}#starter`);
  await page.keyboard.press("Escape");
  await site.choose(page, "Practise a shot");
  await site.expect(page, { row: "left-bumper" });
  await site.shot(page, "practice-menu");
  await page.keyboard.press("Space");
  await site.expect(page, { screen: "playing" });
  const isUntried = () => page.evaluate(() => globalThis.page.locate({ words: "0 of 0" }));
  await site.locate(page, "0 of 0");
  while (await isUntried()) await page.keyboard.press("z+/");
  await site.locate(page, "left-bumper with");
  await site.shot(page, "practice");
});
