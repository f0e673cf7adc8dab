// An input method gives its text only to a text box, so one has the focus while the editor is typed in.

import { find } from "./elements.js";
import { request } from "./requests.js";

const [canvas, box] = [find("canvas"), find("input", "#typing")];

/** @param {Float32Array} [point] */
export function typeAt(point) {
  const [from, to] = point ? [canvas, box] : [box, canvas];
  if (point) Object.assign(box.style, { left: `${point[0]}px`, top: `${point[1]}px` });
  if (document.activeElement === from) to.focus({ preventScroll: true });
}

// To the game, the canvas keeps the focus, and has every key that is not the input method's.
addEventListener(
  "blur",
  (event) => event.target === canvas && event.relatedTarget === box && event.stopPropagation(),
  { capture: true },
);
for (const type of /** @type {const} */ (["keydown", "keyup"])) {
  box.addEventListener(type, (event) => {
    if (
      event.isComposing ||
      ["Process", "Dead", "Unidentified"].includes(event.key) ||
      event.keyCode === 229
    )
      return;
    if (!canvas.dispatchEvent(new KeyboardEvent(type, event))) event.preventDefault();
  });
}

/** @param {string | null} text */
function give(text) {
  if (text) request({ composed: text });
  Object.assign(box, { value: "", className: "" });
}

box.addEventListener("compositionstart", () => (box.className = "composing"));
box.addEventListener("compositionend", ({ data }) => give(data));
box.addEventListener("input", (event) => {
  const { isComposing, inputType, data } = /** @type {InputEvent} */ (event);
  // The editor hears of a paste by itself.
  if (!isComposing) give(inputType === "insertText" ? data : null);
});
