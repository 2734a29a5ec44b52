// The keyboard. A key is given by its place, with the character that it types.

/** @import { Session } from "./session.js" */

/** @type {Record<string, string>} From the browser's names of places to those of the settings. */
const PLACES = {
  Backquote: "`",
  Minus: "-",
  Equal: "=",
  BracketLeft: "[",
  BracketRight: "]",
  Backslash: "\\",
  Semicolon: ";",
  Quote: "'",
  Comma: ",",
  Period: ".",
  Slash: "/",
  IntlBackslash: "extra-1",
  IntlRo: "extra-2",
  IntlYen: "extra-3",
  ShiftLeft: "shift",
  ShiftRight: "right-shift",
  ControlLeft: "ctrl",
  ControlRight: "right-ctrl",
  AltLeft: "alt",
  AltRight: "right-alt",
  MetaLeft: "super",
  MetaRight: "right-super",
  ContextMenu: "menu",
  CapsLock: "caps-lock",
  NumLock: "num-lock",
  ScrollLock: "scroll-lock",
  PageUp: "page-up",
  PageDown: "page-down",
  PrintScreen: "print",
  NumpadEnter: "keypad-enter",
  NumpadAdd: "keypad-plus",
  NumpadSubtract: "keypad--",
  NumpadMultiply: "keypad-*",
  NumpadDivide: "keypad-/",
  NumpadDecimal: "keypad-.",
};
const AS_NAMED =
  /^(?:(?:Key|Digit|Arrow)(.+)|(F[1-9]|F1[0-2]|Enter|Space|Escape|Tab|Backspace|Delete|Insert|Home|End|Pause))$/;
const MODIFIER = /^(Shift|Control|Alt|Meta)/;

/** @param {string} code */
export function placeOf(code) {
  const [, part, whole] = AS_NAMED.exec(code) ?? [];
  const keypad = /^Numpad\d$/.test(code) ? `keypad-${code.at(-1)}` : undefined;
  return PLACES[code] ?? keypad ?? (part ?? whole)?.toLowerCase();
}

/** @param {KeyboardEvent} event While a modifier makes a key a command, only a letter is given. */
function characterOf(event) {
  const isCommand = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
  const isText = [...event.key].length === 1 && (!isCommand || /[a-z]/i.test(event.key));
  return isText ? event.key : undefined;
}

/**
 * @param {Session} session
 * @param {(key: string) => boolean} machineHas
 */
export function listenToKeys(session, machineHas) {
  /** @type {Set<string>} */
  const down = new Set();
  let lastControl = -Infinity;

  /** @param {string} code */
  const release = (code) => {
    const place = placeOf(code);
    if (down.delete(code) && place) session.with((host) => host.keyUp(place));
  };

  addEventListener("keydown", (event) => {
    const [place, character] = [placeOf(event.code), characterOf(event)];
    const isBrowsers = event.metaKey && !down.has("MetaRight") && !machineHas("meta");
    if (!place || (isBrowsers && !MODIFIER.test(event.code))) return;
    event.preventDefault();
    // Windows makes up a left Ctrl just before AltGr.
    if (event.key === "AltGraph" && event.timeStamp - lastControl < 10) release("ControlLeft");
    if (event.code === "ControlLeft") lastControl = event.timeStamp;
    down.add(event.code);
    const isBare = !event.shiftKey && !event.altKey && !event.getModifierState("AltGraph");
    session.with((host) => {
      if (event.key === "Dead") return host.deadKeyDown(place);
      if (character && isBare && place.length === 1) host.keyLabel(place, character);
      host.keyDown(place, character);
    });
  });

  addEventListener("keyup", (event) => {
    // Or Alt would open the browser's menu.
    if (down.has(event.code)) event.preventDefault();
    release(event.code);
    // macOS does not report the keys that went up while Command was down.
    if (event.key === "Meta") [...down].filter((code) => !MODIFIER.test(code)).forEach(release);
  });

  addEventListener("blur", () => {
    down.clear();
    session.with((host) => host.focusLost());
  });

  addEventListener("paste", (event) => {
    session.with((host) => host.paste(event.clipboardData?.getData("text/plain")));
  });
}
