/**
 * Calls the handler for each such event on or inside an element that matches, present now or added later.
 * @template {keyof DocumentEventMap} K
 * @param {K} type
 * @param {string} selector
 * @param {(element: HTMLElement, event: DocumentEventMap[K]) => void} handler
 */
export function on(type, selector, handler) {
  const listener = (/** @type {DocumentEventMap[K]} */ event) => {
    const element = event.target instanceof Element ? event.target.closest(selector) : null;
    if (element instanceof HTMLElement) handler(element, event);
  };
  // Capturing also sees the events that do not bubble, such as toggle and close.
  document.addEventListener(type, listener, true);
}

/**
 * Returns the first element that matches, which the page is known to hold.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} root
 * @returns {T}
 */
export function find(selector, type, root = document) {
  const element = root.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`no ${type.name} matches ${selector}`);
  return element;
}
