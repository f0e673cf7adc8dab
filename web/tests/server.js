// The built site on a plain file server, and the desktop's program, which PINBALL names.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { deflateSync } from "node:zlib";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const SITE = join(ROOT, "target/web");
export const SHOTS = join(ROOT, "target/web-tests");
mkdirSync(SHOTS, { recursive: true });

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};
const FOLDER = "/some/folder/";

/** A test may replace `edit`, which is given each path and returns what is served, or null to stall. */
export const server = { edit: (path, read) => read(path) };
const http = createServer((request, response) => {
  const path = request.url.slice(FOLDER.length) || "index.html";
  try {
    assert(request.url.startsWith(FOLDER));
    const body = server.edit(path, (file) => readFileSync(join(SITE, file)));
    if (body === null) return;
    response.writeHead(200, { "Content-Type": TYPES[extname(path)] ?? "application/octet-stream" });
    response.end(body);
  } catch {
    response.writeHead(404).end();
  }
});
await new Promise((resolve) => http.listen(0, "127.0.0.1", resolve));
export const ADDRESS = `http://127.0.0.1:${http.address().port}${FOLDER}`;

export const run = (program, ...words) => execFileSync(program, words, { encoding: "utf8" }).trim();
export const pinball = (...words) =>
  run(process.env.PINBALL ?? join(ROOT, "target/debug/pinball"), ...words);

after(() => {
  http.closeAllConnections();
  http.close();
});

/** `starter` as a game of one ball, under another name. */
export const shortGame = (name) =>
  readFileSync(join(ROOT, "assets/levels/starter.toml"), "utf8")
    .replace(/^#:schema.*\n/, "")
    .replace(/^name = .*$/m, `name = ${JSON.stringify(name)}`)
    .concat("[game]\nballs = 1\nball_save = 0\n");

export const linkTo = (text) => `${ADDRESS}#level-1=${deflateSync(text).toString("base64url")}`;
