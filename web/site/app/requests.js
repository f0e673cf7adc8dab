// What the visitor has asked of the page, until the game's next frame takes it.

/** @type {[string, Uint8Array][]} */
const waiting = [];
/** @type {Uint8Array | undefined} */
let bytes;

/**
 * `what` is a `Request` of `src/web/requests.rs`.
 * @param {Record<string, unknown>} what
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

/** @type {((point?: number[]) => void)[]} */
const asking = [];

/**
 * Asks where something is on the canvas. `sought` is a `Sought` of `src/window/locate.rs`.
 * @param {{ place: number[] } | { words: string }} sought
 * @returns {Promise<number[] | undefined>}
 */
export function locate(sought) {
  request({ locate: sought });
  return new Promise((resolve) => asking.push(resolve));
}

/** @param {Float32Array} [point] */
export const located = (point) => asking.shift()?.(point && [...point]);
