// Short links, and a table that is made with a picture and sent as a pack.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import { join } from "node:path";
import { test } from "node:test";
import * as site from "./harness.js";

/** Starts an https server with a certificate of its own. Returns its address, and the paths that it is asked for. */
async function otherSite(t, answer) {
  const [key, cert] = ["key.pem", "cert.pem"].map((name) => join(site.SHOTS, name));
  const words = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test";
  site.run("openssl", ...words.split(" "), "-keyout", key, "-out", cert);
  const asked = [];
  const https = createServer(
    { key: readFileSync(key), cert: readFileSync(cert) },
    (request, response) => {
      asked.push(request.url);
      response.setHeader("Access-Control-Allow-Origin", "*");
      answer(request.url, response);
    },
  );
  await new Promise((resolve) => https.listen(0, "127.0.0.1", resolve));
  t.after(() => https.close().closeAllConnections());
  return [`https://127.0.0.1:${https.address().port}/`, asked];
}

test("a short link opens a table from beside the site, or from a server that is agreed to", async (t) => {
  let sent = 0;
  const [other, asked] = await otherSite(t, (path, response) => {
    if (path === "/far.toml") return response.end(site.shortGame("Far"));
    if (path === "/moved.toml") return response.writeHead(302, { Location: "/far.toml" }).end();
    const more = () =>
      !response.destroyed && response.write(Buffer.alloc(1 << 20, " "), () => more(sent++));
    more();
  });
  const expected = /^https:\/\/127.0.0.1|Failed to load resource|Redirect/;
  const context = await site.visitor(t, {
    ignoreHTTPSErrors: true,
    serviceWorkers: "block",
    expected,
  });
  site.server.edit = (path, read) =>
    path === "tables/near.toml" ? site.shortGame("Near") : read(path);
  const page = await site.open(context, `${site.ADDRESS}#open=tables/near.toml).`);
  await site.expect(page, { table: "Near", screen: "playing" });
  assert.match(page.url(), /#open=tables\/near.toml/);

  const follow = async (file, answer) => {
    await page.goto(`${site.ADDRESS}#open=${file}`);
    if (answer) await page.locator("#fetch").getByRole("button", { name: answer }).click();
  };
  const refusal = async (words) => {
    await page.locator("#alert[open]").getByText(words).waitFor();
    await page.getByRole("button", { name: "OK" }).click();
  };
  await follow(`${other}unwanted.toml`, "Cancel");
  await follow(other.replace("https", "http"));
  await refusal(/only from this site, or from a plain https address/);
  await follow("missing.toml");
  await refusal(/answered 404/);
  await follow(`${other}moved.toml`, "Open");
  await refusal(/redirects/);
  await follow(`${other}endless.toml`, "Open");
  await refusal(/larger than the 16 MB/);
  assert(sent < 100, `${sent} MB were sent`);
  await follow(encodeURIComponent(`${other}far.toml`));
  await site.shot(page, "short-link");
  await page.getByRole("button", { name: "Open", exact: true }).click();
  await site.expect(page, { table: "Far", screen: "playing" });
  assert.deepEqual(asked, ["/moved.toml", "/endless.toml", "/far.toml"]);
  assert.deepEqual(await site.stored(page, "levels/"), []);
});

test("a new table takes a picture and an input method's text, is saved, shared and played", async (t) => {
  const context = await site.visitor(t, { viewport: { width: 1280, height: 720 } });
  await context.addInitScript(() => {
    navigator.canShare = () => true;
    navigator.share = async ({ files }) => void (globalThis.shared = files[0].name);
  });
  const page = await site.open(context, `${site.ADDRESS}#classic`);
  await site.openEditor(page);
  for (const words of ["New…", "Bumpers"]) await site.click(page, words);
  const [picker] = await Promise.all([
    page.waitForEvent("filechooser"),
    site.click(page, "picture"),
  ]);
  await picker.setFiles(join(site.ROOT, "tests/media/red.png"));
  await site.expect(page, { unsaved: "true" });
  await site.drop(page, "bell.wav", readFileSync(join(site.ROOT, "tests/media/a440.wav")));
  await site.frames(page, 10);
  await site.click(page, "Preview");

  await site.click(page, "Save as…");
  await page.locator("#typing:focus").waitFor({ state: "attached" });
  await page.keyboard.press("Control+a");
  await site.frames(page, 5);
  await page.keyboard.type("AC/DC");
  const devtools = await context.newCDPSession(page);
  await devtools.send("Input.imeSetComposition", { text: "e", selectionStart: 1, selectionEnd: 1 });
  await site.frames(page, 3);
  await devtools.send("Input.insertText", { text: "é球" });
  await page.waitForTimeout(600);
  await site.shot(page, "editor-typing");
  await page.keyboard.press("Enter");
  await site.expect(page, { unsaved: "false" });

  await site.click(page, "Share");
  await page.getByText(/It leaves out bell.wav, red.png/).waitFor();
  await page.getByText("Send the pack…").click();
  assert.equal(await page.evaluate(() => globalThis.shared), "AC-DCé球.pinball");
  await site.click(page, "Files…");
  await page.locator("#files").getByRole("button", { name: "Play", exact: true }).click();
  await site.expect(page, { table: "New table", screen: "playing" });
  await site.shot(page, "made-table");
});
