// The files that are too large for `localStorage`. They are in IndexedDB, and since the game cannot
// wait for that, in memory too.

import { toast } from "./dialogs.js";

/** @typedef {{ bytes: Uint8Array<ArrayBuffer>, time: number }} Stored */

const STORE = "files";

/** The ms between two tries at the writes that have failed. */
const RETRY = 10_000;

/** @type {Map<string, Stored>} */
export const files = new Map();

/**
 * The paths whose last change is not in the database yet, each with what is to follow it.
 * @type {Map<string, { hasFailed: boolean, then: () => void }>}
 */
const unwritten = new Map();

/** @type {IDBDatabase | undefined} */
let database;

/** Tells the other tabs of each path that has changed. */
const channel = new BroadcastChannel("pinball-files");

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const answer = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** Reads every file. If that fails, none can be written. */
export async function load() {
  try {
    const opening = indexedDB.open("pinball", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    const opened = await answer(opening);
    const store = opened.transaction(STORE).objectStore(STORE);
    const [paths, all] = await Promise.all([answer(store.getAllKeys()), answer(store.getAll())]);
    paths.forEach((path, place) => files.set(`${path}`, all[place]));
    database = opened;
  } catch {
    // Each write then says so.
  }
}

export const isOpen = () => Boolean(database);

export const isUnwritten = (/** @type {string} */ path) => unwritten.has(path);

/** Whether a file would be lost if the page were closed now. */
export const hasUnwritten = () => [...unwritten.keys()].some((path) => files.has(path));

/**
 * Writes a file, or with none removes it. `then` is called once the database has the change.
 * @param {string} path
 * @param {Stored | undefined} file
 */
export function change(path, file, then = () => {}) {
  if (file) files.set(path, file);
  else if (!files.delete(path)) return;
  unwritten.set(path, { hasFailed: false, then });
  commit(path);
}

/** @param {string} path */
async function commit(path) {
  const [file, write] = [files.get(path), unwritten.get(path)];
  if (!database || !write) return;
  try {
    const transaction = database.transaction(STORE, "readwrite", { durability: "strict" });
    if (file) transaction.objectStore(STORE).put(file, path);
    else transaction.objectStore(STORE).delete(path);
    await new Promise((resolve, reject) =>
      Object.assign(transaction, { oncomplete: resolve, onabort: reject }),
    );
  } catch {
    if (file && !write.hasFailed) {
      const name = path.slice(path.lastIndexOf("/") + 1);
      toast(`${name} is not stored, as the browser's storage is full. ${ADVICE}`);
    }
    write.hasFailed = true;
    return;
  }
  if (unwritten.get(path) === write) {
    unwritten.delete(path);
    write.then();
  }
  channel.postMessage(path);
}

const ADVICE =
  "It lasts only for this visit. Files can download it, or delete others to make room.";

setInterval(() => unwritten.forEach(({ hasFailed }, path) => hasFailed && commit(path)), RETRY);

channel.onmessage = async (/** @type {MessageEvent<string>} */ { data: path }) => {
  const store = database?.transaction(STORE).objectStore(STORE);
  const file = store && (await answer(store.get(path)));
  if (unwritten.has(path)) return;
  if (file) files.set(path, file);
  else files.delete(path);
};
