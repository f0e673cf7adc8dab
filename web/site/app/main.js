// Loads the game, and starts it.

import { fragment, wasChoosing } from "./address.js";
import { fitCanvas, guardKeys } from "./canvas.js";
import { describeDevices } from "./devices.js";
import { stop } from "./dialogs.js";
import { find } from "./elements.js";
import * as page from "./page.js";
import init, { play } from "./pinball.js";
import { request } from "./requests.js";
import { isForbidden, loadFiles, refreshLocks } from "./storage.js";
import { useModule } from "./tasks.js";

const progress = find("progress");
// The page that takes this one's place sets its own.
const { fallBack } = globalThis;

/** The page unpacks the program itself, so that no server has to compress it. */
async function download() {
  const response = await fetch(new URL("pinball.bin", import.meta.url));
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  const count = new TransformStream({
    transform(chunk, output) {
      progress.value += chunk.length;
      output.enqueue(chunk);
    },
  });
  const program = response.body.pipeThrough(count).pipeThrough(new DecompressionStream("gzip"));
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(program, { headers }));
}

/** @param {WebGL2RenderingContext} gl */
async function start(gl) {
  const canvas = find("canvas");
  const module = await download();
  // The files are touched only once it is sure that no older version will take over.
  await Promise.all([loadFiles(), refreshLocks()]);
  fitCanvas(gl.getParameter(gl.MAX_TEXTURE_SIZE));
  guardKeys(canvas);
  useModule(module);
  Object.assign(globalThis, { page });
  await init({ module_or_path: module });

  const reload = "Your scores and tables are kept. Reload the page to go on.";
  canvas.addEventListener("webglcontextlost", () =>
    stop(`The browser has stopped drawing the game. ${reload}`),
  );
  addEventListener("error", ({ error }) => {
    if (error instanceof WebAssembly.RuntimeError) stop(`The game has stopped. ${reload}`);
  });
  if (isForbidden) {
    request({ tell: "This browser does not let the page keep scores, settings or tables." });
  }
  describeDevices();
  play(fragment(), wasChoosing());
  // Without this the game still plays, but not offline.
  navigator.serviceWorker?.register("service-worker.js").catch(() => {});
}

const gl = document.createElement("canvas").getContext("webgl2");
if (gl) {
  start(gl).catch(async (error) => {
    if (!(await fallBack?.())) stop(`The game could not be loaded: ${error.message}`);
  });
} else {
  stop("This game needs WebGL2, which this browser lacks or has turned off.");
}
