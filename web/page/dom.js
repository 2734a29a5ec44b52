// Finding and making the page's elements.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} kind
 */
export function find(selector, kind) {
  const element = document.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(`the page has no ${selector}`);
  return element;
}

/** @param {string} selector */
export const findAll = (selector) =>
  [...document.querySelectorAll(selector)].filter((element) => element instanceof HTMLElement);

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * Calls `change` when the first finger or the mouse goes down on an element, and when the last
 * one lets go.
 * @param {HTMLElement} element
 * @param {(isDown: boolean) => void} change
 */
export function onHold(element, change) {
  const pointers = new Set();
  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    if (pointers.add(event.pointerId).size > 1) return;
    element.classList.add("held");
    change(true);
  });
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    element.addEventListener(type, (event) => {
      if (!pointers.delete(event.pointerId) || pointers.size > 0) return;
      element.classList.remove("held");
      change(false);
    });
  }
}
