// Links, and the editor.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as it from "./harness.js";

const MARKUP = "<img src=x onerror=alert(1)>";
const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

test("a link from the command plays, is shared again, and is edited as a copy", async (t) => {
  const [file, text] = [join(it.SHOTS, "sent.toml"), it.shortGame(MARKUP)];
  writeFileSync(file, text);
  const link = it.pinball("link", file, "--site", it.ADDRESS);
  const page = await it.open(await it.visitor(t, CLIPBOARD), link);
  await it.expect(page, { table: MARKUP, screen: "playing" });
  assert.equal(await page.title(), `${MARKUP} · Pinball`);
  await page.keyboard.press("Escape");
  await it.choose(page, "Share this table");
  await page.getByText("The link is copied").waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), link);
  assert.deepEqual(await it.stored(page, "levels/"), []);

  await it.openEditor(page);
  await it.edit(page);
  const draft = JSON.parse((await it.stored(page, "drafts/"))[0][1]).text;
  assert.notEqual(draft, text);

  await page.reload();
  await it.expect(page, { screen: "playing" });
  await it.openEditor(page);
  await it.shot(page, "editor-restore");
  await page.keyboard.press("Enter");
  await it.frames(page, 5);
  await page.keyboard.press("Control+s");
  await it.waitForFiles(page, "levels/");
  assert.deepEqual(
    (await it.stored(page, "levels/")).map(([, saved]) => saved),
    [draft],
  );
});

test("an edit is downloaded, and workers find the shots and the heat map", async (t) => {
  const context = await it.visitor(t, { viewport: { width: 1280, height: 720 } });
  await context.addInitScript(() => {
    const { postMessage } = Worker.prototype;
    globalThis.answered = new Set();
    Worker.prototype.postMessage = function (task, transfer) {
      const note = ({ data }) => data?.length > 0 && answered.add(task.name.split("::").pop());
      this.addEventListener("message", note, { once: true });
      postMessage.call(this, task, transfer);
    };
  });
  const page = await it.open(context, `${it.ADDRESS}#starter`);
  await it.openEditor(page);
  await it.edit(page);
  await it.shot(page, "editor-edit");
  const file = await it.downloaded(page, () => it.click(page, 235, 17));
  assert.equal(
    readFileSync(file, "utf8"),
    JSON.parse((await it.stored(page, "drafts/"))[0][1]).text,
  );
  it.pinball("trace", file, "--seconds", "0.1");

  await page.keyboard.press("Escape");
  await it.click(page, 123, 533);
  await it.click(page, 185, 533);
  await page.waitForFunction(() =>
    ["Examine", "FindFans", "MapHeat", "Paint"].every((name) => answered.has(name)),
  );
  await it.shot(page, "editor-heat");
});

test("a tab is not offered the draft that another is working on", async (t) => {
  const context = await it.visitor(t);
  const first = await it.open(context, `${it.ADDRESS}#classic`);
  await it.openEditor(first);
  await it.edit(first);
  const [draft] = await it.stored(first, "drafts/");
  const second = await it.open(context, `${it.ADDRESS}#classic`);
  await it.openEditor(second);
  // A question would keep these keys from the table.
  await it.edit(second);
  await it.waitForFiles(second, "drafts/", 2);
  assert(
    (await it.stored(second, "drafts/")).some(
      ([path, text]) => path === draft[0] && text === draft[1],
    ),
  );
});

test("a bad link or file is refused in plain words, and the game goes on", async (t) => {
  const cut = it.linkTo(it.shortGame("Short")).slice(0, -9);
  const page = await it.open(await it.visitor(t), cut);
  const refusal = async (words) => {
    await page.locator("#alert[open]").waitFor();
    assert.match(await page.locator("#alert pre").textContent(), words);
    await it.shot(page, "refusal");
    await page.getByRole("button", { name: "OK" }).click();
  };
  await refusal(/cut short/);
  await page.goto(it.linkTo(" ".repeat(100 << 20)));
  await refusal(/larger than the 16 MB/);
  await it.drop(page, "cut.replay", '{"pinball_replay": 1, "phy');
  await refusal(/cut.replay: this replay is damaged: it is cut short/);
  await page.goto(it.linkTo(`format = 1\n${MARKUP}`));
  await refusal(/2 \| <img src=x/);
  assert.equal(await page.locator("#alert img").count(), 0);
  await it.expect(page, { screen: "menu" });
});

test("the editor cuts and pastes with no clipboard, and Ctrl with the wheel is its own", async (t) => {
  const context = await it.visitor(t);
  await context.addInitScript(() => {
    delete Navigator.prototype.clipboard;
    document.execCommand = () => false;
    addEventListener("wheel", (event) => (globalThis.wheel = event));
  });
  const page = await it.open(context, `${it.ADDRESS}#classic`);
  await it.openEditor(page);
  for (const key of ["Control+a", "Control+x"])
    await page.keyboard.press(key).then(() => it.frames(page, 5));
  await it.waitForFiles(page, "drafts/");
  assert(!(await it.stored(page, "drafts/"))[0][1].includes("[[wall]]"));
  await page.keyboard.press("Control+v");
  // The text is then as it was.
  await it.expect(page, { unsaved: "false" });

  await page.mouse.move(500, 300);
  await page.keyboard.down("Control");
  await page.mouse.wheel(0, 100);
  await page.waitForFunction(() => globalThis.wheel?.defaultPrevented);
});
