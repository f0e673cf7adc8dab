// Opening, dropping, listing and downloading files.

import { alert, show } from "./dialogs.js";
import { element, find } from "./elements.js";
import { request } from "./requests.js";
import { fileTime, listFiles, readFile, removeFile } from "./storage.js";

/** No level or replay may be larger than this many MB. */
const LARGEST = 128;

/** How a stored file starts that is not text, as `src/disk/browser.rs` writes it. */
const BINARY = "data:;base64,";

const dialog = find("dialog", "#files");
const picker = find("input", "", dialog);

const nameOf = (/** @type {string} */ path) => path.slice(path.lastIndexOf("/") + 1);

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const contents = text.startsWith(BINARY)
    ? Uint8Array.from(atob(text.slice(BINARY.length)), (letter) => letter.charCodeAt(0))
    : text;
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {File[]} files */
async function upload(files) {
  dialog.close();
  for (const file of files) {
    try {
      if (file.size > LARGEST << 20) throw new Error(`it is larger than ${LARGEST} MB`);
      request({ upload: file.name }, new Uint8Array(await file.arrayBuffer()));
    } catch (error) {
      alert(`${file.name} cannot be read: ${/** @type {Error} */ (error).message}`);
    }
  }
}

find("button", "#pick").addEventListener("click", () => picker.click());
picker.addEventListener("change", () =>
  upload([...(picker.files ?? [])]).then(() => (picker.value = "")),
);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  upload([...(event.dataTransfer?.files ?? [])]);
});

/**
 * A line of the list. `actions` gives each button's name and what it does.
 * @param {string} label
 * @param {Record<string, () => void>} actions
 */
function row(label, actions) {
  const buttons = Object.entries(actions).map(([name, onclick]) =>
    element("button", { onclick }, name),
  );
  return element("p", {}, element("span", {}, label), ...buttons);
}

/**
 * `requests` gives the name of each further button, and the request that it makes.
 * @param {string} path
 * @param {Record<string, string>} requests
 */
function storedRow(path, requests, label = nameOf(path)) {
  const ask = (/** @type {string} */ kind) => () => {
    dialog.close();
    request({ [kind]: path });
  };
  const remove = () => {
    const button = find("button", ":last-child", line);
    if (button.textContent === "Delete") return void (button.textContent = "Really delete?");
    removeFile(path);
    line.remove();
  };
  const line = row(label, {
    ...Object.fromEntries(Object.entries(requests).map(([button, kind]) => [button, ask(kind)])),
    Download: () => download(nameOf(path), readFile(path) ?? ""),
    Delete: remove,
  });
  return line;
}

/** @param {string} path */
function replayRow(path) {
  const [table, time] = [/Z-(.*)\.replay$/.exec(path)?.[1], new Date(fileTime(path) ?? 0)];
  return storedRow(path, { Watch: "open" }, `${table}, ${time.toLocaleString()}`);
}

/**
 * @param {string} name
 * @param {string} text
 */
export function showFiles(name, text) {
  const sections = {
    "This table": [row(name, { Download: () => download(name, text) })],
    "Your tables": listFiles("levels").map((path) =>
      storedRow(path, { Play: "open", Edit: "edit" }),
    ),
    "Your last games": listFiles("replays").reverse().map(replayRow),
  };
  const listed = Object.entries(sections).filter(([, rows]) => rows.length);
  find("div", "", dialog).replaceChildren(
    ...listed.flatMap(([title, rows]) => [element("h3", {}, title), ...rows]),
  );
  show(dialog);
}
