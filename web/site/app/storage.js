// The visitor's files. Each is one item of `localStorage`, in the format that it has on a desktop.

const FILE = "pinball/";
const TIME = "pinball-time/";
const LOCK = "pinball-lock/";

/** The files of this folder are kept in memory, for one visit. */
const TEMPORARY = "temporary/";
/** @type {Map<string, string>} */
const temporary = new Map();

const storage = (() => {
  try {
    return localStorage;
  } catch {
    return null;
  }
})();

export const isForbidden = !storage;

/** @param {string} path */
export function readFile(path) {
  return temporary.get(path) ?? storage?.getItem(FILE + path) ?? undefined;
}

/**
 * @param {string} path
 * @param {string} text
 */
export function writeFile(path, text) {
  if (path.startsWith(TEMPORARY)) return void temporary.set(path, text);
  if (!storage) throw "this browser does not let the page keep files";
  try {
    storage.setItem(FILE + path, text);
  } catch {
    throw "the browser's storage is full; Files can delete tables and replays";
  }
  try {
    storage.setItem(TIME + path, `${Date.now()}`);
  } catch {
    // The file is safe, and only looks older than it is.
  }
}

/** @param {string} path */
export function removeFile(path) {
  temporary.delete(path);
  storage?.removeItem(FILE + path);
  storage?.removeItem(TIME + path);
}

/** @param {string} path */
export function fileTime(path) {
  return readFile(path) === undefined ? undefined : Number(storage?.getItem(TIME + path) ?? 0);
}

/** @param {string} folder */
export function listFiles(folder) {
  const keys = Object.keys(storage ?? {}).filter((key) => key.startsWith(`${FILE}${folder}/`));
  return keys.map((key) => key.slice(FILE.length)).sort();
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

/** @param {string} path */
export function tryLock(path) {
  const name = LOCK + path;
  if (own.has(name) || others.has(name)) return false;
  const released = new Promise((release) => own.set(name, release));
  navigator.locks?.request(name, () => released).catch(() => {});
  return true;
}

/** @param {string} path */
export function unlock(path) {
  own.get(LOCK + path)?.();
  own.delete(LOCK + path);
}
