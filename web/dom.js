// Small helpers for building the page. Strings only ever become text nodes.

/** @typedef {Node | string} Content */

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {Content[]} children
 */
export function element(tag, className, children) {
  const made = document.createElement(tag);
  made.className = className;
  for (const child of children) made.append(child);
  return made;
}

/**
 * @param {string} className
 * @param {Content[]} children
 * @param {() => void} action
 */
export function button(className, children, action) {
  const made = element("button", className, children);
  made.addEventListener("click", action);
  return made;
}

/**
 * A row of a list: a name, with notes to its right.
 * @param {string} name
 * @param {Content[]} notes
 * @param {() => void} action
 */
export function listItem(name, notes, action) {
  const cells = [name, ...notes].map((cell) => element("span", "", [cell]));
  const made = button("item", cells, action);
  made.title = name;
  return made;
}

/**
 * The first few of many items, and a button for more.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => Content} show
 * @param {number} most
 * @returns {Content[]}
 */
export function someOf(items, show, most) {
  if (items.length <= most + 2) return items.map(show);
  const rest = items.slice(most);
  const more = button("chip more", [`${count(rest.length)} more`], () => {
    const hadFocus = more === document.activeElement;
    const [first, ...others] = someOf(rest, show, Math.min(most * 8, 2000));
    more.replaceWith(first, ...others);
    if (hadFocus && first instanceof HTMLElement) first.focus();
  });
  return [...items.slice(0, most).map(show), more];
}

/** @param {string} text */
export const note = (text) => element("p", "muted", [text]);

/** @param {number} number */
export function count(number) {
  return String(number).replace(/\B(?=(\d{3})+$)/g, ",");
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function plural(number, noun) {
  return `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
}
