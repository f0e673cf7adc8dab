// Short links, which name a level or a pack that is on a server.

import { alert, show, toast } from "./dialogs.js";
import { find } from "./elements.js";
import { LARGEST } from "./files.js";

/** The most MB of a level that is not in a pack. */
const LARGEST_LEVEL = 16;

const dialog = find("dialog", "#fetch");

/** The download that is going on, which a newer link takes the place of. */
let current = new AbortController();

/** @param {URL} address */
function isAllowed(address) {
  find("pre", "", dialog).textContent = address.href;
  find("b", "", dialog).textContent = address.host;
  dialog.returnValue = "";
  show(dialog);
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "open"), { once: true }),
  );
}

/**
 * Stops as soon as the file is past its limit. No redirection is followed, so only `address` is asked.
 * @param {URL} address
 * @param {AbortSignal} signal
 */
async function download(address, signal) {
  const response = await fetch(address, {
    signal,
    redirect: "error",
    credentials: "omit",
    referrerPolicy: "no-referrer",
    cache: "no-cache",
  }).catch(() => {
    throw new Error("its server cannot be reached, redirects, or does not let other sites read it");
  });
  if (!response.ok || !response.body) throw new Error(`its server answered ${response.status}`);
  let [start, size] = ["", 0];
  const limit = new TransformStream({
    transform(/** @type {Uint8Array} */ chunk, output) {
      start += String.fromCharCode(...chunk.subarray(0, 2 - start.length));
      size += chunk.length;
      const [kind, most] = "PK".startsWith(start) ? ["pack", LARGEST] : ["level", LARGEST_LEVEL];
      if (Math.max(size, Number(response.headers.get("Content-Length"))) > most << 20) {
        throw new RangeError(`it is larger than the ${most} MB that a ${kind} may be here`);
      }
      output.enqueue(chunk);
    },
  });
  /** @type {Uint8Array<ArrayBuffer>[]} */
  const chunks = [];
  await response.body
    .pipeThrough(limit)
    .pipeTo(new WritableStream({ write: (chunk) => void chunks.push(chunk) }));
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

/**
 * The name and the bytes of the file that a short link names, unless it is refused or fails.
 * @param {string} named What follows `open=`.
 */
export async function fetchTable(named) {
  current.abort();
  const { signal } = (current = new AbortController());
  try {
    // A message may have encoded the whole address, broken it, or put its own punctuation after it.
    const whole =
      /^https%3a/i.test(named) || !named.includes("/") ? decodeURIComponent(named) : named;
    const address = new URL(
      whole.replace(/%0[ad]|[\r\n]/gi, "").replace(/([.,;:!?)\]>'"]|%29|%3e|%22|%20)+$/i, ""),
      location.href,
    );
    if (address.origin !== location.origin) {
      if (address.protocol !== "https:" || address.username || address.password) {
        throw new Error("a table is fetched only from this site, or from a plain https address");
      }
      if (!(await isAllowed(address)) || signal.aborted) return;
    }
    toast("Fetching the table…");
    return {
      name: address.pathname.split("/").pop() ?? "",
      bytes: await download(address, signal),
    };
  } catch (error) {
    if (!signal.aborted)
      alert(`This link cannot be opened: ${/** @type {Error} */ (error).message}.`);
  }
}
