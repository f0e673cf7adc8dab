// Starts the version of the site that is kept, if a newer one fails to download or stalls.
//
// The service worker keeps this file too, so it runs even when nothing of the newer version arrives.

(() => {
  /** A download has stalled when less than this share of it comes in this many ms. */
  const LEAST = 0.01;
  const PATIENCE = 8000;

  /** The page of the newest version that is kept whole, unless that is this one. */
  async function keptPage() {
    if (!navigator.serviceWorker?.controller) return;
    const prefix = `pinball ${new URL(".", location.href)} `;
    for (const cacheName of (await caches.keys()).reverse()) {
      const page =
        cacheName.startsWith(prefix) && (await caches.match("index.html", { cacheName }));
      const text = page && (await page.text());
      if (text) return text.includes(version) ? undefined : text;
    }
  }

  /** Returns whether there is a version to go back to. */
  async function replacePage() {
    const page = await keptPage().catch(() => {});
    if (!page) return false;
    clearInterval(watch);
    // A reload would only ask the network for the newer page again.
    stop();
    document.open();
    document.write(page);
    document.close();
    return true;
  }

  /** @type {Promise<boolean> | undefined} */
  let replaced;
  const fallBack = (globalThis.fallBack = () => (replaced ??= replacePage()));

  const version = `${document.currentScript?.dataset.version}/`;
  document.currentScript?.remove();
  addEventListener(
    "error",
    ({ target }) =>
      target instanceof Element && target.matches("script, [rel=stylesheet]") && fallBack(),
    true,
  );

  let last = 0;
  const watch = setInterval(() => {
    const share = document.querySelector("progress")?.position ?? 0;
    if (share >= 1) clearInterval(watch);
    else if (share - last < LEAST) fallBack();
    last = share;
  }, PATIENCE);
})();
