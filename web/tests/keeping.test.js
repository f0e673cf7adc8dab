// A visitor's work is never lost.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as site from "./harness.js";

const PACK = readFileSync(join(site.ROOT, "tests/formats/pack-1.pinball"));
const WIDE = { viewport: { width: 1280, height: 720 } };

/** Opens the list of files from the menu, and returns the line that has these words. */
async function listed(page, words) {
  if ((await site.state(page)).screen !== "menu") await page.keyboard.press("Escape");
  await site.choose(page, "Files");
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
  assert.deepEqual(JSON.parse(site.pinball("check", file, "--json")), []);

test("a large pack is kept, edited with its media, and saved and downloaded as a pack", async (t) => {
  const folder = join(site.SHOTS, "large");
  cpSync(join(site.ROOT, "tests/media"), folder, { recursive: true });
  const photo = join(folder, "green.jpg");
  writeFileSync(photo, Buffer.concat([readFileSync(photo), randomBytes(8e6)]));
  site.pinball("pack", join(folder, "level.toml"), "-o", join(folder, "large.pinball"));
  const pack = readFileSync(join(folder, "large.pinball"));

  const context = await site.visitor(t, WIDE);
  await context.addInitScript(() => {
    if (navigator.storage) navigator.storage.persist = async () => (globalThis.hasAsked = true);
  });
  const page = await site.open(context);
  await site.drop(page, "large.pinball", pack);
  await site.expect(page, { table: "Media" });
  assert(await page.evaluate(() => globalThis.hasAsked));
  await site.openEditor(page);
  await site.edit(page);
  await site.shot(page, "editor-pack");
  const file = await site.downloaded(page, () => site.click(page, "Download"));
  const edited = readFileSync(file);
  assert(file.endsWith(".pinball") && edited.length > 8e6 && !edited.equals(pack));
  assertIsWhole(file);

  await page.keyboard.press("Control+s");
  await site.expect(page, { unsaved: "false" });
  assert.deepEqual(await inDatabase(page), ["levels/large.pinball"]);
  await page.goto(site.ADDRESS);
  const line = await listed(page, "large.pinball");
  assert(
    readFileSync(await site.downloaded(page, () => button(line, "Download").click())).equals(
      edited,
    ),
  );
});

test("a pack and a replay that an older release stored still open", async (t) => {
  const replay = readFileSync(join(site.ROOT, "tests/formats/replay-2.replay"), "utf8");
  const path = "replays/2026-12-25T15-04-05.000000Z-Old.replay";
  const files = { "levels/old.pinball": `data:;base64,${PACK.toString("base64")}`, [path]: replay };
  const page = await site.open(await site.visitor(t, site.holding(files)));
  assert.deepEqual(await inDatabase(page), ["levels/old.pinball", path]);
  await page.reload();
  const line = await listed(page, "old.pinball");
  assert(
    readFileSync(await site.downloaded(page, () => button(line, "Download").click())).equals(PACK),
  );
  await button(page, "Watch").click();
  await site.expect(page, { screen: "replay" });
});

test("a pack that does not fit says so, and still plays", async (t) => {
  const context = await site.visitor(t);
  await context.addInitScript(() => {
    IDBObjectStore.prototype.put = function () {
      this.transaction.abort();
    };
  });
  const page = await site.open(context);
  await site.drop(page, "mine.pinball", PACK);
  await page.getByText("mine.pinball is not stored").waitFor();
  await site.expect(page, { table: "Media" });
});

test("two unsaved copies are saved under two names", async (t) => {
  const context = await site.visitor(t);
  const pages = [];
  for (const _ of [1, 2]) {
    pages.push(await site.open(context, `${site.ADDRESS}#classic`));
    await site.openEditor(pages.at(-1));
    await site.edit(pages.at(-1));
  }
  for (const [saved, page] of pages.entries()) {
    await page.bringToFront();
    // A browser tells one tab of another's writes after a moment.
    await site.waitForFiles(page, "levels/", saved);
    await page.keyboard.press("Control+s");
    await site.expect(page, { unsaved: "false" });
  }
  await site.waitForFiles(pages[0], "levels/", 2);
});

test("unsaved work outlives junk and a question at leaving, and its draft is found without its link", async (t) => {
  const page = await site.open(await site.visitor(t), site.linkTo(site.shortGame("Linked")));
  await site.openEditor(page);
  await site.edit(page);
  const { text } = JSON.parse((await site.stored(page, "drafts/"))[0][1]);
  await site.drop(page, "notes.txt", "Milk and eggs");
  await button(page, "OK").click();
  assert.deepEqual(await site.stored(page, "levels/"), []);
  await site.expect(page, { unsaved: "true" });

  const questions = [];
  page.on("dialog", (dialog) => dialog.accept(questions.push(dialog.type()) && undefined));
  await page.goto(`${site.ADDRESS}index.html`);
  assert.deepEqual(questions, ["beforeunload"]);
  const line = await listed(page, /linked/i);
  await site.shot(page, "files-draft");
  await button(line, "Edit").click();
  await site.expect(page, { screen: "editor" });
  await site.frames(page, 5);
  await page.keyboard.press("Enter");
  await site.expect(page, { unsaved: "true" });
  await page.keyboard.press("Control+s");
  await site.waitForFiles(page, "levels/");
  assert.equal((await site.stored(page, "levels/"))[0][1], text);
});

test("a double click on Delete deletes nothing", async (t) => {
  const page = await site.open(await site.visitor(t));
  await site.drop(page, "mine.toml", site.shortGame("Mine"));
  await site.expect(page, { table: "Mine" });
  const line = await listed(page, "mine.toml");
  await button(line, "Delete").dblclick();
  await site.shot(page, "files-delete");
  assert.equal((await site.stored(page, "levels/")).length, 1);
  await button(line, "Really delete").click();
  assert.deepEqual(await site.stored(page, "levels/"), []);
});
