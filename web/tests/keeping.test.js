// A visitor's work is never lost.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as it from "./harness.js";

const PACK = readFileSync(join(it.ROOT, "tests/formats/pack-1.pinball"));
const WIDE = { viewport: { width: 1280, height: 720 } };

/** Opens the list of files from the menu, and returns the line that has these words. */
async function listed(page, words) {
  if ((await it.state(page)).screen !== "menu") await page.keyboard.press("Escape");
  await it.choose(page, "Files");
  return page.locator("#files div p", { hasText: words }).last();
}

const button = (line, name) => line.getByRole("button", { name, exact: true });

/** The paths in IndexedDB. */
const inDatabase = (page) =>
  page.evaluate(async () => {
    const answer = (request) =>
      new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await answer(indexedDB.open("pinball"));
    return answer(database.transaction("files").objectStore("files").getAllKeys());
  });

/** `check` has a finding for any of its media that are missing. */
const assertIsWhole = (file) =>
  assert.deepEqual(JSON.parse(it.pinball("check", file, "--json")), []);

test("a large pack is kept, edited with its media, and saved and downloaded as a pack", async (t) => {
  const folder = join(it.SHOTS, "large");
  cpSync(join(it.ROOT, "tests/media"), folder, { recursive: true });
  const photo = join(folder, "green.jpg");
  writeFileSync(photo, Buffer.concat([readFileSync(photo), randomBytes(8e6)]));
  it.pinball("pack", join(folder, "level.toml"), "-o", join(folder, "large.pinball"));
  const pack = readFileSync(join(folder, "large.pinball"));

  const context = await it.visitor(t, WIDE);
  await context.addInitScript(() => {
    if (navigator.storage) navigator.storage.persist = async () => (globalThis.hasAsked = true);
  });
  const page = await it.open(context);
  await it.drop(page, "large.pinball", pack);
  await it.expect(page, { table: "Media" });
  assert(await page.evaluate(() => globalThis.hasAsked));
  await it.openEditor(page);
  await it.edit(page);
  await it.shot(page, "editor-pack");
  const file = await it.downloaded(page, () => it.click(page, 235, 17));
  const edited = readFileSync(file);
  assert(file.endsWith(".pinball") && edited.length > 8e6 && !edited.equals(pack));
  assertIsWhole(file);

  await page.keyboard.press("Control+s");
  await it.expect(page, { unsaved: "false" });
  assert.deepEqual(await inDatabase(page), ["levels/large.pinball"]);
  await page.goto(it.ADDRESS);
  const line = await listed(page, "large.pinball");
  assert(
    readFileSync(await it.downloaded(page, () => button(line, "Download").click())).equals(edited),
  );
});

test("a pack and a replay that an older release stored still open", async (t) => {
  const replay = readFileSync(join(it.ROOT, "tests/formats/replay-2.replay"), "utf8");
  const path = "replays/2026-12-25T15-04-05.000000Z-Old.replay";
  const files = { "levels/old.pinball": `data:;base64,${PACK.toString("base64")}`, [path]: replay };
  const page = await it.open(await it.visitor(t, it.holding(files)));
  assert.deepEqual(await inDatabase(page), ["levels/old.pinball", path]);
  await page.reload();
  const line = await listed(page, "old.pinball");
  assert(
    readFileSync(await it.downloaded(page, () => button(line, "Download").click())).equals(PACK),
  );
  await button(page, "Watch").click();
  await it.expect(page, { screen: "replay" });
});

test("a pack that does not fit says so, and still plays", async (t) => {
  const context = await it.visitor(t);
  await context.addInitScript(() => {
    IDBObjectStore.prototype.put = function () {
      this.transaction.abort();
    };
  });
  const page = await it.open(context);
  await it.drop(page, "mine.pinball", PACK);
  await page.getByText("mine.pinball is not stored").waitFor();
  await it.expect(page, { table: "Media" });
});

test("two unsaved copies are saved under two names", async (t) => {
  const context = await it.visitor(t);
  const pages = [];
  for (const _ of [1, 2]) {
    pages.push(await it.open(context, `${it.ADDRESS}#classic`));
    await it.openEditor(pages.at(-1));
    await it.edit(pages.at(-1));
  }
  for (const page of pages) {
    await page.bringToFront();
    await page.keyboard.press("Control+s");
    await it.expect(page, { unsaved: "false" });
  }
  await it.waitForFiles(pages[0], "levels/", 2);
});

test("unsaved work outlives junk and a question at leaving, and its draft is found without its link", async (t) => {
  const page = await it.open(await it.visitor(t), it.linkTo(it.shortGame("Linked")));
  await it.openEditor(page);
  await it.edit(page);
  const { text } = JSON.parse((await it.stored(page, "drafts/"))[0][1]);
  await it.drop(page, "notes.txt", "Milk and eggs");
  await button(page, "OK").click();
  assert.deepEqual(await it.stored(page, "levels/"), []);
  await it.expect(page, { unsaved: "true" });

  const questions = [];
  page.on("dialog", (dialog) => dialog.accept(questions.push(dialog.type()) && undefined));
  await page.goto(`${it.ADDRESS}index.html`);
  assert.deepEqual(questions, ["beforeunload"]);
  const line = await listed(page, /linked/i);
  await it.shot(page, "files-draft");
  await button(line, "Edit").click();
  await it.expect(page, { screen: "editor" });
  await it.frames(page, 5);
  await page.keyboard.press("Enter");
  await it.expect(page, { unsaved: "true" });
  await page.keyboard.press("Control+s");
  await it.waitForFiles(page, "levels/");
  assert.equal((await it.stored(page, "levels/"))[0][1], text);
});

test("a double click on Delete deletes nothing", async (t) => {
  const page = await it.open(await it.visitor(t));
  await it.drop(page, "mine.toml", it.shortGame("Mine"));
  await it.expect(page, { table: "Mine" });
  const line = await listed(page, "mine.toml");
  await button(line, "Delete").dblclick();
  await it.shot(page, "files-delete");
  assert.equal((await it.stored(page, "levels/")).length, 1);
  await button(line, "Really delete").click();
  assert.deepEqual(await it.stored(page, "levels/"), []);
});
