// What every page is built from. Strings become text nodes, so whatever a user typed stays text.

/** @param {string} selector */
export const $ = (selector) => document.querySelector(selector);

/** @param {any[]} children Lists are flattened, and false, null and "" are left out. */
const shown = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/**
 * An element, as in `h("p.lead", { id: "call" }, "Banco")`.
 * @param {string} name Its tag, then each of its classes after a dot.
 * @param {any[]} children A plain object in first place gives its properties.
 * @returns {HTMLElement}
 */
export function h(name, ...children) {
  const [tag, ...classes] = name.split(".");
  const properties = children[0]?.constructor === Object ? children.shift() : {};
  const made = Object.assign(document.createElement(tag), { className: classes.join(" "), ...properties });
  made.append(...shown(children));
  return made;
}

/**
 * @param {string} tag
 * @param {Record<string, unknown>} attributes
 * @param {any[]} children
 */
export function svg(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...shown(children));
  return made;
}

/**
 * Replaces all that the parent holds.
 * @param {Element} parent
 * @param {any[]} children
 */
export const fill = (parent, ...children) => parent.replaceChildren(...shown(children));

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Redraws only when the data has changed, so that a button is never replaced under a finger.
 * @param {Element} parent
 * @param {unknown} data
 * @param {() => any} make
 */
export function redraw(parent, data, make) {
  if (drawnFrom.get(parent) === JSON.stringify(data)) return;
  drawnFrom.set(parent, JSON.stringify(data));
  fill(parent, make());
}
