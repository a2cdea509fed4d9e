// Builds elements. Text only ever becomes a text node, so nothing that a mod writes is read as markup.

const present = (part) => part !== null && part !== undefined && part !== false && part !== "";

function build(element, classes, parts) {
  if (classes.length) element.classList.add(...classes);
  for (const part of parts.flat(Infinity).filter(present)) {
    if (part instanceof Node || typeof part !== "object") element.append(part);
    else for (const [name, value] of Object.entries(part)) set(element, name, value);
  }
  return element;
}

function set(element, name, value) {
  if (!present(value)) return;
  if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
  else if (name.startsWith("--")) element.style.setProperty(name, value);
  else if (name === "class") element.classList.add(value);
  else element.setAttribute(name, value);
}

/**
 * `h("p.quiet", { title }, "text", child)`: objects are attributes, listeners and CSS variables.
 * @param {string} selector
 * @returns {any} an element of the kind that the selector names
 */
export function h(selector, ...parts) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElement(tag), classes, parts);
}

export function svg(selector, ...parts) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, parts);
}

/** Replaces the children. The focus stays on the control with the same `data-key`, or else in the container. */
export function fill(container, ...parts) {
  const focused = container.contains(document.activeElement) ? document.activeElement : null;
  const key = focused?.getAttribute("data-key");
  container.replaceChildren(...parts.flat(Infinity).filter(present));
  if (!focused || focused.isConnected) return;
  const same = [...container.querySelectorAll("[data-key]")].find((other) => other.dataset.key === key);
  if (!same) container.tabIndex = -1;
  (same ?? container).focus({ preventScroll: true });
}

export const unseen = (text) => h("span.unseen", text);

/** The items with something between each two. */
export const between = (items, separator) =>
  items.filter(present).flatMap((item, place) => (place ? [separator, item] : [item]));
