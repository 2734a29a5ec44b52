// What the module has to say. The canvas shows it, so this is for screen readers and the console.

import { find, make } from "./dom.js";

const MAX_LINES = 20;

/** @type {(text: string, isWarning: boolean) => void} */
export function notice(text, isWarning) {
  const log = find("#notices", HTMLElement);
  log.append(make("p", "", text));
  if (log.children.length > MAX_LINES) log.firstElementChild?.remove();
  if (isWarning) console.warn(text);
}

/** @param {string} text */
export function panicked(text) {
  console.error(text);
}
