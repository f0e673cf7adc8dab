// Finding and making elements.

/**
 * The first element of a `tag` that also matches `more`, such as `#id`.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {ParentNode} within
 */
export function find(tag, more = "", within = document) {
  return /** @type {HTMLElementTagNameMap[Tag]} */ (within.querySelector(tag + more));
}

/**
 * A new element. A string among its `children` is text, and never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}
