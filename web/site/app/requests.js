// What the visitor has asked of the page, until the game's next frame takes it.

/** @type {[string, Uint8Array][]} */
const waiting = [];
/** @type {Uint8Array | undefined} */
let bytes;

/**
 * `what` is a `Request` of `src/web/requests.rs`.
 * @param {Record<string, string>} what
 */
export function request(what, itsBytes = new Uint8Array()) {
  waiting.push([JSON.stringify(what), itsBytes]);
}

export function nextRequest() {
  const [json, itsBytes] = waiting.shift() ?? [];
  bytes = itsBytes;
  return json;
}

export const requestBytes = () => bytes;

addEventListener("hashchange", () => location.hash && request({ link: location.hash.slice(1) }));
