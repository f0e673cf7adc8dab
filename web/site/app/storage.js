// The visitor's files, each in the format that it has on a desktop.
//
// A small text is an item of `localStorage`, which every tab sees at once. Replays, packs and large
// texts are in the database, which has far more room.

import * as database from "./database.js";

const FILE = "pinball/";
const TIME = "pinball-time/";
const LOCK = "pinball-lock/";

/** The most bytes in a file of `localStorage`. */
const SMALL = 100_000;

/** The most bytes in a game that is left. It is written as the page closes, which only `localStorage` allows. */
const LEFT_GAME = 1_000_000;

/** Older releases kept a pack in `localStorage` as this, and then its bytes in base64. */
const BASE64 = "data:;base64,";

/** The files of this folder are kept in memory, for one visit. */
const TEMPORARY = "temporary/";
/** @type {Map<string, Uint8Array<ArrayBuffer>>} */
const temporary = new Map();

const storage = (() => {
  try {
    return localStorage;
  } catch {
    return null;
  }
})();

export const isForbidden = !storage;

/** Makes the files ready to be read, and moves those that belong in the database there. */
export async function loadFiles() {
  if (!storage) return;
  await database.load();
  for (const path of localPaths()) {
    const [bytes, time] = [readLocal(path), localTime(path)];
    // A tab of an older release may have written it since the database did.
    if (time < (database.files.get(path)?.time ?? 0)) removeLocal(path);
    else if (!bytes || smallText(path, bytes) !== undefined) database.change(path, undefined);
    else if (database.isOpen()) database.change(path, { bytes, time }, () => removeLocal(path));
  }
  if (localPaths().length || database.files.size) askToPersist();
}

let hasAsked = false;

/** Safari clears the storage of a site that has not asked, after seven days without a visit. */
function askToPersist() {
  if (!hasAsked) navigator.storage?.persist?.().catch(() => {});
  hasAsked = true;
}

const localPaths = () =>
  Object.keys(storage ?? {}).flatMap((key) => (key.startsWith(FILE) ? key.slice(FILE.length) : []));

const localTime = (/** @type {string} */ path) => Number(storage?.getItem(TIME + path) ?? 0);

/** @param {string} path */
function readLocal(path) {
  const text = storage?.getItem(FILE + path) ?? undefined;
  if (text === undefined) return;
  if (!text.startsWith(BASE64)) return new TextEncoder().encode(text);
  return Uint8Array.from(atob(text.slice(BASE64.length)), (letter) => letter.charCodeAt(0));
}

/** @param {string} path */
function removeLocal(path) {
  storage?.removeItem(FILE + path);
  storage?.removeItem(TIME + path);
}

/**
 * A file's text, if it belongs in `localStorage`.
 * @param {string} path
 * @param {Uint8Array} bytes
 */
function smallText(path, bytes) {
  const most = path.startsWith("games/") ? LEFT_GAME : SMALL;
  if (database.isOpen() && (bytes.length > most || path.startsWith("replays/"))) return;
  try {
    const text = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
    return text.startsWith(BASE64) ? undefined : text;
  } catch {
    return;
  }
}

/** @param {string} path */
export function readFile(path, most = Infinity) {
  const bytes = temporary.get(path) ?? database.files.get(path)?.bytes ?? readLocal(path);
  return bytes?.subarray(0, most);
}

/**
 * @param {string} path
 * @param {Uint8Array} view A view of the game's memory.
 */
export function writeFile(path, view) {
  if (path.startsWith(TEMPORARY)) return void temporary.set(path, view.slice());
  const text = smallText(path, view);
  if (!storage || (text === undefined && !database.isOpen())) {
    throw "this browser does not let the page keep files";
  }
  askToPersist();
  if (text === undefined) {
    return database.change(path, { bytes: view.slice(), time: Date.now() }, () =>
      removeLocal(path),
    );
  }
  try {
    storage.setItem(FILE + path, text);
  } catch {
    throw "the browser's storage is full; Files can delete tables and drafts";
  }
  database.change(path, undefined);
  try {
    storage.setItem(TIME + path, `${Date.now()}`);
  } catch {
    // The file is safe, and only looks older than it is.
  }
}

/** @param {string} path */
export function removeFile(path) {
  temporary.delete(path);
  removeLocal(path);
  database.change(path, undefined);
}

/** @param {string} path */
export function fileTime(path) {
  if (temporary.has(path)) return 0;
  const isLocal = typeof storage?.getItem(FILE + path) === "string";
  return database.files.get(path)?.time ?? (isLocal ? localTime(path) : undefined);
}

/** @param {string} folder */
export function listFiles(folder) {
  const paths = new Set([...localPaths(), ...database.files.keys()]);
  return [...paths].filter((path) => path.startsWith(`${folder}/`)).sort();
}

// The browser frees a tab's locks however it ends. It can be asked of them only in a promise, and
// the game cannot wait, so those of other tabs are noted whenever they may have changed.
/** @type {Map<string, (value?: unknown) => void>} */
const own = new Map();
/** @type {Set<string>} */
let others = new Set();

export async function refreshLocks() {
  const state = await navigator.locks?.query().catch(() => {});
  others = new Set(state?.held?.map(({ name }) => `${name}`).filter((name) => !own.has(name)));
}
addEventListener("focus", refreshLocks);
addEventListener("storage", refreshLocks);

export const isLocked = (/** @type {string} */ path) =>
  own.has(LOCK + path) || others.has(LOCK + path);

/** @param {string} path */
export function tryLock(path) {
  if (isLocked(path)) return false;
  const name = LOCK + path;
  const released = new Promise((release) => own.set(name, release));
  navigator.locks?.request(name, () => released).catch(() => {});
  return true;
}

/** @param {string} path */
export function unlock(path) {
  own.get(LOCK + path)?.();
  own.delete(LOCK + path);
}
