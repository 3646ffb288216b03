// Keeps the page workable by keyboard.

/**
 * Rebuilds part of the page. If that had the focus, its like gets it back, or else the container.
 * @param {HTMLElement} container
 * @param {() => void} rebuild
 */
export function keepingFocus(container, rebuild) {
  const old = document.activeElement;
  const hadFocus = container.contains(old);
  rebuild();
  if (!hadFocus || container.contains(document.activeElement)) return;
  /** @type {NodeListOf<HTMLElement>} */
  const focusable = container.querySelectorAll("button, a");
  const heirs = [...focusable].filter((each) => each.textContent === old?.textContent);
  const heir = heirs.find((each) => each.closest("[aria-current=true]")) ?? heirs[0];
  (heir ?? container).focus({ preventScroll: true });
}

/**
 * Gives a long list one stop for Tab, at its current item. Call it whenever the list has changed.
 * @param {HTMLElement} list
 */
export function setTabStop(list) {
  const items = [...list.querySelectorAll("button")];
  const stop = items.find((item) => item.ariaCurrent === "true") ?? items[0];
  for (const item of items) item.tabIndex = item === stop ? 0 : -1;
  return stop;
}

/**
 * Within the list, the arrows go from item to item.
 * @param {HTMLElement} list
 */
export function moveWithArrows(list) {
  list.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    const items = [...list.querySelectorAll("button")];
    items[items.findIndex((item) => item === event.target) + step]?.focus();
    event.preventDefault();
  });
  list.addEventListener("focusin", ({ target }) => {
    for (const item of list.querySelectorAll("button")) item.tabIndex = item === target ? 0 : -1;
  });
}

/**
 * While the reader types, the arrows choose among the matches, and Enter takes the chosen one.
 * Gives a function that starts again from the first.
 * @param {HTMLInputElement} input
 * @param {HTMLElement} list
 */
export function chooseWithArrows(input, list) {
  let chosen = 0;
  const mark = () => {
    const items = [...list.querySelectorAll("button")];
    for (const [at, item] of items.entries()) item.classList.toggle("choice", at === chosen);
    items[chosen]?.scrollIntoView({ block: "nearest" });
  };
  input.addEventListener("keydown", (event) => {
    const items = list.querySelectorAll("button");
    const step = { ArrowDown: 1, ArrowUp: items.length - 1 }[event.key];
    if (list.hidden || !items.length || (step === undefined && event.key !== "Enter")) return;
    event.preventDefault();
    if (step === undefined) items[chosen].click();
    else chosen = (chosen + step) % items.length;
    if (!list.hidden) mark();
  });
  return () => {
    chosen = 0;
    mark();
  };
}

/** Whichever of the graph, the text and the calls is on show. */
export function focusView() {
  const shown = document.querySelector("#text:not([hidden]), #calls:not([hidden])");
  /** @type {HTMLElement | null} */ (shown ?? document.getElementById("graph"))?.focus({
    preventScroll: true,
  });
}
