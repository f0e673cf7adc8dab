// Keeps a whole version of the site, so that it plays offline.
//
// A version's files are in a folder of their own and never change. Only the page says which version
// to use, and it is asked of the network first. If that version then fails to arrive, `fallback.js`
// goes back to the one that is kept. The visitor's files are not kept here.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { registration, clients } = worker;

const PREFIX = `pinball ${registration.scope} `;
const CACHE = `${PREFIX}@VERSION@`;
const FILES = "@FILES@".split(" ");

/** The ms that the network has to answer for the page, before the kept one is used. */
const PATIENCE = 3000;

/** The names of this site's caches, the newest first. */
async function versions() {
  return (await caches.keys()).filter((name) => name.startsWith(PREFIX)).reverse();
}

/** @param {string} address */
async function kept(address) {
  for (const cacheName of await versions()) {
    const response = await caches.match(address, { cacheName, ignoreVary: true });
    if (response) return response;
  }
}

async function install() {
  // A server that lists folders may have no page at `./`, and one may redirect `index.html`.
  const page = await fetch("index.html", { cache: "no-cache" });
  const text = await page.text();
  if (!text.includes("@VERSION@")) throw new Error("the site has changed again");
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES);
  // A proxy may answer for the game with a page of its own, or cut it short.
  const game = await cache.match("@VERSION@/pinball.bin");
  if ((await game?.blob())?.size !== Number("@GAME_BYTES@")) {
    await caches.delete(CACHE);
    throw new Error("the game has not arrived whole");
  }
  // The page goes in last, and marks the version as whole.
  await cache.put("index.html", new Response(text, { headers: { "Content-Type": "text/html" } }));
}

/** This runs only when no tab uses an older version. */
async function activate() {
  const names = await versions();
  await Promise.all(names.slice(names.indexOf(CACHE) + 1).map((name) => caches.delete(name)));
  await clients.claim();
}

/** @param {Request} request */
async function page(request) {
  const old = await kept("index.html");
  const fresh = fetch(request, { cache: "no-cache" });
  if (!old) return fresh;
  /** @type {Promise<void>} */
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE));
  const whole = fresh.then(async (response) => {
    const isOurs = async () => response.ok && (await response.clone().text()).includes("/main.js");
    return response.type === "opaqueredirect" || (await isOurs()) ? response : undefined;
  });
  return (await Promise.race([whole.catch(() => {}), late])) ?? old;
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = new URL(request.url).pathname.slice(new URL(registration.scope).pathname.length);
  if (request.mode !== "navigate") {
    event.respondWith(kept(request.url).then((response) => response ?? fetch(request)));
  } else if (path === "" || path === "index.html") {
    event.respondWith(page(request));
  }
});
