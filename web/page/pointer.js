// The mouse, and fingers on the picture.

/** @import { Display } from "./display.js" */
/** @import { Session } from "./session.js" */

/** The bits of `buttons` for the left, the middle and the right one. */
const BUTTONS = [1, 4, 2];
/** A finger that has moved less than this many of the page's pixels has stayed still. */
const SLOP = 8;
/** One that stays still for this many milliseconds takes hold of what is under it. */
const HOLD = 300;
/** The page's pixels for a notch of the wheel: of a wheel's own travel, and of a finger's. */
const WHEEL_NOTCH = 100;
const FINGER_NOTCH = 44;

/** @type {(canvas: HTMLElement, display: Display, session: Session) => void} */
export function listenToMouse(canvas, display, session) {
  let [held, travel] = [0, 0];
  /** @param {PointerEvent} event A second button comes as a move. */
  const follow = (event) => {
    if (event.pointerType === "touch") return;
    if (event.type === "pointerdown") canvas.setPointerCapture(event.pointerId);
    const changed = held ^ event.buttons;
    held = event.buttons;
    session.with((host) => {
      host.mouseMoved(...display.pixelAt(event));
      BUTTONS.forEach((bit, number) => changed & bit && host.mouseButton(number, (held & bit) > 0));
    });
  };
  onPointer(canvas, follow);
  canvas.addEventListener(
    "wheel",
    (event) => {
      if (event.ctrlKey) return;
      event.preventDefault();
      const isInPixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL;
      travel += isInPixels ? event.deltaY / WHEEL_NOTCH : Math.sign(event.deltaY);
      const notches = Math.trunc(travel);
      travel -= notches;
      if (notches) session.with((host) => host.scroll(notches));
    },
    { passive: false },
  );
}

/**
 * A tap is a click. A drag scrolls the menu, or moves the machine's pointer, whose button it holds
 * if the finger rested first. Anywhere else it is a drag of the mouse.
 * @type {(canvas: HTMLElement, display: Display, session: Session) => void}
 */
export function listenToFingers(canvas, display, session) {
  /**
   * @type {{ id: number, x: number, y: number, timer?: ReturnType<typeof setTimeout>,
   *   gesture: "resting" | "pointing" | "scrolling" | "holding" } | undefined}
   */
  let finger;
  const press = (/** @type {boolean} */ isDown) => session.with((it) => it.mouseButton(0, isDown));
  const point = (/** @type {PointerEvent} */ event) =>
    session.with((host) => host.mouseMoved(...display.pixelAt(event)));
  const takeHold = () => {
    if (finger?.gesture !== "resting") return;
    finger.gesture = "holding";
    press(true);
  };

  onPointer(canvas, (event) => {
    if (event.pointerType !== "touch") return;
    if (event.type === "pointerdown" && !finger) {
      finger = { id: event.pointerId, x: event.clientX, y: event.clientY, gesture: "resting" };
      point(event);
      const status = session.update();
      if (status?.mouseIsTheMachines) finger.timer = setTimeout(takeHold, HOLD);
      else if (!status?.isInMenu) takeHold();
    } else if (finger?.id !== event.pointerId) {
      return;
    } else if (event.type === "pointermove") {
      const [across, down] = [event.clientX - finger.x, event.clientY - finger.y];
      if (finger.gesture === "resting" && Math.hypot(across, down) > SLOP) {
        finger.gesture = session.status?.isInMenu ? "scrolling" : "pointing";
      }
      const notches = finger.gesture === "scrolling" ? Math.trunc(down / FINGER_NOTCH) : 0;
      finger.y += notches * FINGER_NOTCH;
      if (notches) session.with((host) => host.scroll(-notches));
      if (finger.gesture === "pointing" || finger.gesture === "holding") point(event);
    } else {
      if (event.type === "pointerup") takeHold();
      if (finger.gesture === "holding") press(false);
      clearTimeout(finger.timer);
      finger = undefined;
    }
  });
}

/** @type {(element: HTMLElement, listener: (event: PointerEvent) => void) => void} */
function onPointer(element, listener) {
  const types = /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"]);
  for (const type of types) element.addEventListener(type, listener);
}
