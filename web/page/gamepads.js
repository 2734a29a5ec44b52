// Gamepads, and the one that is drawn on a touch screen. They all act as one.

import { find, findAll, onHold } from "./dom.js";

/** @import { Session } from "./session.js" */

/** The browser's standard layout, by the names of the settings. */
const STANDARD = [
  ...["south", "east", "west", "north", "left-shoulder", "right-shoulder"],
  ...["left-trigger", "right-trigger", "select", "start", "", "", "up", "down", "left", "right"],
];
/** A stick is pushed beyond the first of these, and let go within the second. */
const [PUSHED, LET_GO] = [0.5, 0.35];
/** Of the drawn stick's radius. */
const DEAD_ZONE = 0.22;
/** A diagonal is narrower than a straight direction, which is what a thumb mostly means. */
const DIAGONAL = Math.tan(Math.PI / 6);

export class Gamepads {
  #session;
  /** @type {Set<string>} As the module has been told. */
  #down = new Set();
  /** @type {Set<string>} */
  #touched = new Set();
  /** @type {string[]} */
  #stick = [];

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    for (const element of findAll("[data-button]")) {
      onHold(element, (isDown) => {
        this.#touched[isDown ? "add" : "delete"](element.dataset.button ?? "");
        this.poll();
      });
    }
    this.#listenToStick(find("#stick", HTMLElement));
  }

  poll() {
    const pressed = connected().flatMap((pad) => this.#pressedOn(pad));
    const [before, now] = [this.#down, new Set([...this.#touched, ...this.#stick, ...pressed])];
    this.#down = now;
    this.#session.with((host) => {
      for (const button of before) if (!now.has(button)) host.button(button, false);
      for (const button of now) if (!before.has(button)) host.button(button, true);
    });
  }

  /** @param {Gamepad} pad If the browser does not know its layout, every button is fire. */
  #pressedOn({ buttons, axes: [x = 0, y = 0], mapping }) {
    const names = buttons.map(
      ({ pressed }, number) => pressed && (mapping === "standard" ? STANDARD[number] : "south"),
    );
    const pushes = Object.entries({ left: -x, right: x, up: -y, down: y });
    const pushed = pushes.filter(([name, by]) => by > (this.#down.has(name) ? LET_GO : PUSHED));
    return [...names.flatMap((name) => name || []), ...pushed.map(([name]) => name)];
  }

  /** @param {HTMLElement} stick */
  #listenToStick(stick) {
    /** @type {(x: number, y: number) => void} */
    const push = (x, y) => {
      const reach = Math.hypot(x, y);
      const leans = (/** @type {number} */ one, /** @type {number} */ other) =>
        reach > DEAD_ZONE && one > DIAGONAL * Math.abs(other);
      const ways = { left: leans(-x, y), right: leans(x, y), up: leans(-y, x), down: leans(y, x) };
      this.#stick = Object.entries(ways).flatMap(([name, isPushed]) => (isPushed ? name : []));
      stick.dataset.pushed = this.#stick.join(" ");
      stick.style.setProperty("--x", String(x / Math.max(1, reach)));
      stick.style.setProperty("--y", String(y / Math.max(1, reach)));
      this.poll();
    };
    /** @param {PointerEvent} event */
    const follow = (event) => {
      if (event.type === "pointerdown") stick.setPointerCapture(event.pointerId);
      if (!stick.hasPointerCapture(event.pointerId)) return;
      const { left, top, width } = stick.getBoundingClientRect();
      push((2 * (event.clientX - left)) / width - 1, (2 * (event.clientY - top)) / width - 1);
    };
    stick.addEventListener("pointerdown", follow);
    stick.addEventListener("pointermove", follow);
    onHold(stick, (isDown) => isDown || push(0, 0));
  }
}

/** A page that is not secure, or is framed by another, may not ask. */
function connected() {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    return [];
  }
}
