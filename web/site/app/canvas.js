// The canvas's size, and which events are the game's and which the browser's.

import { find } from "./elements.js";

/** More pixels than this for each CSS pixel cost a phone's battery, and can hardly be seen. */
const MOST_DENSITY = 2;

/** The keys that stay the browser's. */
const BROWSER_KEYS = ["F5", "F6", "F10", "F11", "F12"];

/** The letters that the editor uses with Ctrl or Cmd. Cut, copy and paste need the browser's part. */
const EDITOR_SHORTCUTS = ["a", "d", "s", "y", "z"];

/**
 * Keeps the canvas within `longestSide` pixels. winit sizes it by `devicePixelRatio`.
 * @param {number} longestSide
 */
export function fitCanvas(longestSide) {
  const real = Object.getOwnPropertyDescriptor(globalThis, "devicePixelRatio");
  const density = () => Math.min(real?.get?.call(globalThis) ?? 1, MOST_DENSITY);
  Object.defineProperty(globalThis, "devicePixelRatio", { get: density });
  // Given this, winit would measure the screen's own pixels instead.
  Reflect.deleteProperty(ResizeObserverEntry.prototype, "devicePixelContentBoxSize");

  const { style } = find("main");
  const limit = () =>
    (style.maxWidth = style.maxHeight = `${Math.floor(longestSide / density())}px`);
  addEventListener("resize", limit);
  limit();
}

/** @param {HTMLCanvasElement} canvas */
export function guardKeys(canvas) {
  /** The modifiers that are down, and that the player has made a flipper or another control. */
  const controls = new Set();
  addEventListener("keyup", ({ code }) => controls.delete(code), { capture: true });
  addEventListener("blur", () => controls.clear());
  const isEditing = () => document.body.dataset.screen === "editor";

  const onKey = (/** @type {KeyboardEvent} */ event) => {
    if (event.target !== canvas) return;
    const bound = isEditing() ? [] : (document.body.dataset.modifiers?.split(",") ?? []);
    if (bound.includes(event.code)) controls.add(event.code);
    if (controls.size || !(event.ctrlKey || event.metaKey || event.altKey)) {
      // Tab moves through a menu. Only from a menu in a frame does it go on to the rest of the page.
      const leaves = event.key === "Tab" && top !== self && document.body.dataset.screen === "menu";
      if (!leaves && !BROWSER_KEYS.includes(event.key)) event.preventDefault();
    } else if (isEditing()) {
      if (EDITOR_SHORTCUTS.includes(event.key.toLowerCase())) event.preventDefault();
    } else if (/^(Key|Digit|F\d)/.test(event.code)) {
      // Ctrl+L is for the address, and must not go to the next table as well.
      event.stopPropagation();
    }
  };
  addEventListener("keydown", onKey, { capture: true });

  const prevent = (/** @type {Event} */ event) => event.preventDefault();
  canvas.addEventListener("pointerdown", () => canvas.focus({ preventScroll: true }));
  // A click beside the canvas, or a return from the address bar, would leave the keys with the page's body.
  const takeFocus = () =>
    document.activeElement === document.body && canvas.focus({ preventScroll: true });
  addEventListener("focus", takeFocus);
  addEventListener("click", takeFocus);
  canvas.addEventListener("contextmenu", prevent);
  // This stops a double tap from zooming, and a lifted finger from clicking what it has opened.
  canvas.addEventListener("touchstart", prevent, { passive: false });
  // Ctrl with the wheel, or a pinch on a touchpad, zooms the page unless the game has a use for it.
  const onWheel = (/** @type {WheelEvent} */ event) => {
    if (!event.ctrlKey || isEditing() || controls.size) event.preventDefault();
  };
  canvas.addEventListener("wheel", onWheel, { passive: false });
}
