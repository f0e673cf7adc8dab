// Links, and the editor.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as site from "./harness.js";

const MARKUP = "<img src=x onerror=alert(1)>";
const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

test("a link from the command plays, is shared again, and is edited as a copy", async (t) => {
  const [file, text] = [join(site.SHOTS, "sent.toml"), site.shortGame(MARKUP)];
  writeFileSync(file, text);
  const link = site.pinball("link", file, "--site", site.ADDRESS);
  const page = await site.open(await site.visitor(t, CLIPBOARD), link);
  await site.expect(page, { table: MARKUP, screen: "playing" });
  assert.equal(await page.title(), `${MARKUP} · Pinball`);
  await page.keyboard.press("Escape");
  await site.choose(page, "Share this table");
  await page.getByText(/The link is copied.*too many for a message on Discord/).waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), link);
  await site.shot(page, "share");
  const pack = await site.downloaded(page, () => page.getByText("Download the pack").click());
  assert.equal(site.pinball("link", pack, "--site", site.ADDRESS), link);
  assert.deepEqual(await site.stored(page, "levels/"), []);

  await site.openEditor(page);
  await site.edit(page);
  const draft = JSON.parse((await site.stored(page, "drafts/"))[0][1]).text;
  assert.notEqual(draft, text);

  await page.reload();
  await site.expect(page, { screen: "playing" });
  await site.openEditor(page);
  await site.shot(page, "editor-restore");
  await page.keyboard.press("Enter");
  await site.frames(page, 5);
  await page.keyboard.press("Control+s");
  await site.waitForFiles(page, "levels/");
  assert.deepEqual(
    (await site.stored(page, "levels/")).map(([, saved]) => saved),
    [draft],
  );
});

/** A place on `starter`. */
const LEFT_FLIPPER = [175, 965];

test("an edit is downloaded, and workers find the shots and the heat map", async (t) => {
  const context = await site.visitor(t, { viewport: { width: 1280, height: 720 } });
  await context.addInitScript(() => {
    const { postMessage } = Worker.prototype;
    globalThis.answered = new Set();
    Worker.prototype.postMessage = function (task, transfer) {
      const note = ({ data }) => data?.length > 0 && answered.add(task.name.split("::").pop());
      this.addEventListener("message", note, { once: true });
      postMessage.call(this, task, transfer);
    };
  });
  const page = await site.open(context, `${site.ADDRESS}#starter`);
  await site.openEditor(page);
  await site.edit(page);
  await site.shot(page, "editor-edit");
  const file = await site.downloaded(page, () => site.click(page, "Download"));
  assert.equal(
    readFileSync(file, "utf8"),
    JSON.parse((await site.stored(page, "drafts/"))[0][1]).text,
  );
  site.pinball("trace", file, "--seconds", "0.1");

  await page.keyboard.press("Escape");
  await site.click(page, LEFT_FLIPPER);
  await site.click(page, "View…");
  await site.click(page, "Heat map");
  await page.waitForFunction(() =>
    ["Examine", "FindShots", "MapHeat", "Paint"].every((name) => answered.has(name)),
  );
  await site.shot(page, "editor-heat");
});

test("a tab is not offered the draft that another is working on", async (t) => {
  const context = await site.visitor(t);
  const first = await site.open(context, `${site.ADDRESS}#classic`);
  await site.openEditor(first);
  await site.edit(first);
  const [draft] = await site.stored(first, "drafts/");
  const second = await site.open(context, `${site.ADDRESS}#classic`);
  await site.openEditor(second);
  // A question would keep these keys from the table.
  await site.edit(second);
  await site.waitForFiles(second, "drafts/", 2);
  assert(
    (await site.stored(second, "drafts/")).some(
      ([path, text]) => path === draft[0] && text === draft[1],
    ),
  );
});

test("a bad link or file is refused in plain words, and the game goes on", async (t) => {
  const cut = site.linkTo(site.shortGame("Short")).slice(0, -9);
  const page = await site.open(await site.visitor(t), cut);
  const refusal = async (words) => {
    await page.locator("#alert[open]").waitFor();
    assert.match(await page.locator("#alert pre").textContent(), words);
    await site.shot(page, "refusal");
    await page.getByRole("button", { name: "OK" }).click();
  };
  await refusal(/cut short/);
  await page.goto(site.linkTo(" ".repeat(100 << 20)));
  await refusal(/larger than the 16 MB/);
  await site.drop(page, "cut.replay", '{"pinball_replay": 1, "phy');
  await refusal(/cut.replay: this replay is damaged: it is cut short/);
  await page.goto(site.linkTo(`format = 1\n${MARKUP}`));
  await refusal(/2 \| <img src=x/);
  assert.equal(await page.locator("#alert img").count(), 0);
  await site.expect(page, { screen: "menu" });
});

test("the editor cuts and pastes with no clipboard, and Ctrl with the wheel is its own", async (t) => {
  const context = await site.visitor(t);
  await context.addInitScript(() => {
    delete Navigator.prototype.clipboard;
    document.execCommand = () => false;
    addEventListener("wheel", (event) => (globalThis.wheel = event));
  });
  const page = await site.open(context, `${site.ADDRESS}#classic`);
  await site.openEditor(page);
  for (const key of ["Control+a", "Control+x"])
    await page.keyboard.press(key).then(() => site.frames(page, 5));
  await site.waitForFiles(page, "drafts/");
  assert(!(await site.stored(page, "drafts/"))[0][1].includes("[[wall]]"));
  await page.keyboard.press("Control+v");
  // The text is then as it was.
  await site.expect(page, { unsaved: "false" });

  await page.mouse.move(500, 300);
  await page.keyboard.down("Control");
  await page.mouse.wheel(0, 100);
  await page.waitForFunction(() => globalThis.wheel?.defaultPrevented);
});
