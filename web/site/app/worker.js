// Does one task after another, in its own instance of the game's program.

import init, { work } from "./pinball.js";

onmessage = async ({ data: { module, name, buffer } }) => {
  let reply;
  try {
    await init({ module_or_path: module });
    reply = work(name, new Uint8Array(buffer));
  } finally {
    postMessage(reply, { transfer: reply ? [reply.buffer] : [] });
  }
};
