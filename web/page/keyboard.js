// The machine's keyboard, for a touch screen. Several keys can be held at once.

import { make, onHold } from "./dom.js";

/** @import { Session } from "./session.js" */
/**
 * @typedef {object} KeyCap
 * @property {string} key
 * @property {string} label
 * @property {string[]} legends On the key, with the second shift, above it and below it.
 * @property {number} width In quarters of an ordinary key.
 * @property {boolean} isModifier
 */

const LEGENDS = ["word", "symbol", "above", "below"];

export class Keyboard {
  #element;
  #session;
  /** @type {KeyCap[][]} */
  #rows = [];
  /** @type {Map<string, HTMLElement>} Modifiers that were tapped, and stay down for the next key. */
  #latched = new Map();
  /** How many ordinary keys have been pressed. */
  #presses = 0;

  /**
   * @param {HTMLElement} element
   * @param {Session} session
   */
  constructor(element, session) {
    this.#element = element;
    this.#session = session;
  }

  /** @param {string} key */
  has(key) {
    return this.#rows.some((row) => row.some((cap) => cap.key === key));
  }

  followMachine() {
    this.#unlatch();
    this.#rows = this.#session.with((host) => JSON.parse(host.keyCaps())) ?? [];
    const widths = this.#rows.map((row) => row.reduce((sum, cap) => sum + cap.width, 0));
    this.#element.style.setProperty("--quarters", String(Math.max(...widths)));
    const rows = this.#rows.map((row) => make("div", "row", ...row.map((it) => this.#key(it))));
    this.#element.replaceChildren(...rows);
  }

  /** @param {KeyCap} cap */
  #key({ key, label, legends, width, isModifier }) {
    const printed = legends.flatMap((text, at) => (text ? make("span", LEGENDS[at], text) : []));
    const name = make("span", [...label].length > 1 ? "name" : "letter", label);
    const element = make("button", "key", name, ...printed);
    Object.assign(element, { tabIndex: -1, ariaLabel: label || key });
    element.dataset.key = key;
    element.style.setProperty("--width", String(width));
    let staysFrom = -1;
    onHold(element, (isDown) => {
      if (isDown) {
        if (!isModifier) this.#presses++;
        const wasLatched = this.#latched.delete(key);
        staysFrom = isModifier && !wasLatched ? this.#presses : -1;
        element.classList.remove("latched");
        if (!wasLatched) this.#hold(key, true);
      } else if (staysFrom === this.#presses) {
        this.#latched.set(key, element);
        element.classList.add("latched");
      } else {
        this.#hold(key, false);
        if (!isModifier) this.#unlatch();
      }
    });
    return element;
  }

  #unlatch() {
    for (const [key, element] of this.#latched) {
      this.#hold(key, false);
      element.classList.remove("latched");
    }
    this.#latched.clear();
  }

  /** @type {(key: string, isDown: boolean) => void} */
  #hold(key, isDown) {
    this.#session.with((host) => host.machineKey(key, isDown));
  }
}
