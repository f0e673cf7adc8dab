// Opening, dropping, listing and downloading files.

import { isUnwritten } from "./database.js";
import { isHandheld } from "./devices.js";
import { alert, show } from "./dialogs.js";
import { element, find } from "./elements.js";
import { request } from "./requests.js";
import { fileTime, isLocked, listFiles, readFile, removeFile } from "./storage.js";

/** A file of more MB than this would exhaust the game's memory, which holds several copies. */
export const LARGEST = 200;

/** The ms for which a question ignores clicks, so that a double click cannot answer it. */
const DOUBLE_CLICK = 600;

const dialog = find("dialog", "#files");
const picker = find("input", "", dialog);

const nameOf = (/** @type {string} */ path) => path.slice(path.lastIndexOf("/") + 1);

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer> | string} contents
 */
export function download(name, contents) {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {File[]} files */
async function upload(files) {
  dialog.close();
  for (const file of files) {
    try {
      if (file.size > LARGEST << 20) throw new Error(`a browser opens at most ${LARGEST} MB`);
      request({ upload: file.name }, new Uint8Array(await file.arrayBuffer()));
    } catch (error) {
      alert(`${file.name} cannot be read: ${/** @type {Error} */ (error).message}`);
    }
  }
}

/** @param {string} extensions */
export function pickFile(extensions) {
  picker.accept = extensions;
  picker.click();
}

find("button", "#pick").addEventListener("click", () => pickFile(""));
picker.addEventListener("change", () =>
  upload([...(picker.files ?? [])]).then(() => (picker.value = "")),
);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  upload([...(event.dataTransfer?.files ?? [])]);
});

/**
 * The contents of a line of the list. `actions` gives each button's name and what it does.
 * @param {string} label
 * @param {Record<string, () => void>} actions
 */
function cells(label, actions) {
  const buttons = Object.entries(actions).map(([name, onclick]) =>
    element("button", { onclick }, name),
  );
  return [element("span", {}, label), ...buttons];
}

/** @param {Record<string, string>} what */
const asking = (what) => () => {
  dialog.close();
  request(what);
};

/** The Edit button for a table. A phone gets none, as the editor needs a mouse and a keyboard. */
const editing = (/** @type {string} */ path) =>
  /** @type {Record<string, () => void>} */ (isHandheld() ? {} : { Edit: asking({ edit: path }) });

/**
 * @param {string} path
 * @param {Record<string, () => void>} actions
 */
function storedRow(path, actions, label = nameOf(path)) {
  const line = element("p", {});
  const offer = () => {
    const words = isUnwritten(path) ? `${label} (not stored yet)` : label;
    const save = () => download(nameOf(path), readFile(path) ?? "");
    line.replaceChildren(
      ...cells(words, { ...actions, Download: actions.Download ?? save, Delete: ask }),
    );
  };
  const ask = () => {
    const asked = performance.now();
    const answer = (/** @type {() => void} */ action) => () => {
      if (performance.now() - asked > DOUBLE_CLICK) action();
    };
    const remove = () => {
      removeFile(path);
      line.replaceChildren(...cells(`${label} is deleted.`, {}));
    };
    const answers = { "Really delete": answer(remove), Keep: answer(offer) };
    line.replaceChildren(...cells(label, answers));
    find("button", ":last-child", line).focus();
  };
  offer();
  return line;
}

/**
 * The line for a draft that no editor is working on.
 * @param {string} path
 */
function draftRows(path) {
  try {
    if (isLocked(path.replace(/json$/, "lock"))) return [];
    const { of, text } = JSON.parse(new TextDecoder().decode(readFile(path)));
    const name = nameOf(of).replace(/\.(toml|pinball)$/, "");
    const actions = { ...editing(of), Download: () => download(`${name}.toml`, text) };
    return [storedRow(path, actions, `${name}, ${new Date(fileTime(path) ?? 0).toLocaleString()}`)];
  } catch {
    return [storedRow(path, {})];
  }
}

/** @type {Record<string, string>} */
const MODES = { one_ball: "One ball", three_minutes: "3 minutes" };

/**
 * A replay's scores and its mode, in words. A damaged one has none.
 * @param {string} path
 */
function resultOf(path) {
  try {
    const { scores, finished, start } = JSON.parse(new TextDecoder().decode(readFile(path)));
    const points = scores.map((/** @type {number} */ score) => score.toLocaleString("en"));
    const mode = MODES[(start.new_game ?? start.state.game).challenge] ?? "Classic";
    return [points.join(" and "), finished ? mode : `${mode}, unfinished`];
  } catch {
    return [];
  }
}

/** @param {string} path */
function replayRow(path) {
  const [table, time] = [/Z-(.*)\.replay$/.exec(path)?.[1], new Date(fileTime(path) ?? 0)];
  return storedRow(
    path,
    { Watch: asking({ open: path }) },
    [table, ...resultOf(path), time.toLocaleString()].join(" · "),
  );
}

/** @param {string} name The file of the table that is open. */
export function showFiles(name) {
  const sections = {
    "This table": [
      element("p", {}, ...cells(name, { Download: () => request({ download: name }) })),
    ],
    "Unsaved work": listFiles("drafts").flatMap(draftRows),
    "Your tables": listFiles("levels").map((path) =>
      storedRow(path, { Play: asking({ open: path }), ...editing(path) }),
    ),
    "Your last games": listFiles("replays").reverse().map(replayRow),
  };
  const listed = Object.entries(sections).filter(([, rows]) => rows.length);
  find("div", "", dialog).replaceChildren(
    ...listed.flatMap(([title, rows]) => [element("h3", {}, title), ...rows]),
  );
  show(dialog);
}
