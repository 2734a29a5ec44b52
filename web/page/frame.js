// All that surrounds the picture: the title, the buttons, and full screen.

import { find, findAll, onHold } from "./dom.js";

/** @import { Session, Status } from "./session.js" */
/** @import { Speaker } from "./sound.js" */

const { body } = document;

export class Frame {
  #session;
  #speaker;
  #wasFullScreenWanted = false;
  /** As last shown. */
  #shown = "";

  /**
   * @param {Session} session
   * @param {Speaker} speaker
   */
  constructor(session, speaker) {
    this.#session = session;
    this.#speaker = speaker;
    for (const button of findAll("[data-hotkey]")) {
      button.addEventListener("click", () => this.#tap(button.dataset.hotkey ?? ""));
    }
    for (const button of findAll("[data-hold]")) {
      onHold(button, (isDown) =>
        session.with((it) => it.hotkey(button.dataset.hold ?? "", isDown)),
      );
    }
    for (const button of findAll("[data-mouse]")) {
      const number = Number(button.dataset.mouse);
      onHold(button, (isDown) => session.with((host) => host.mouseButton(number, isDown)));
    }
    find("#keys-button", HTMLElement).addEventListener("click", () => {
      if (this.isTouched) body.classList.toggle("typing");
      else this.#tap("keyboard");
    });
    // The first press only lets the browser play.
    const soundButton = find("#sound-button", HTMLElement);
    let wasWaiting = false;
    onHold(soundButton, (isDown) => isDown && (wasWaiting = body.classList.contains("unheard")));
    soundButton.addEventListener("click", () => wasWaiting || this.#tap("mute"));

    body.classList.toggle("touch", matchMedia("(pointer: coarse)").matches);
    addEventListener("touchend", () => body.classList.add("touch"));
    // No button takes the focus, as the keys are the machine's.
    addEventListener("mousedown", (event) => {
      event.preventDefault();
      focus();
    });
    addEventListener("contextmenu", (event) => event.preventDefault());

    find("#full-button", HTMLElement).hidden = !document.fullscreenEnabled;
    document.addEventListener("fullscreenchange", () => this.#reportFullScreen());
  }

  /** Whether the player has fingers rather than keys. */
  get isTouched() {
    return body.classList.contains("touch");
  }

  /** @param {Status} status */
  show(status) {
    const shown = JSON.stringify([status, this.#speaker.isAwake]);
    if (shown === this.#shown) return;
    this.#shown = shown;
    const hasGame = status.file !== null && !status.isInLibrary;
    document.title = hasGame ? `${status.title} - Orangery` : "Orangery";
    find("#title", HTMLElement).textContent = hasGame ? status.title : "Orangery";
    find("#machine", HTMLElement).textContent = hasGame ? status.machine : "";
    body.classList.toggle("in-menu", !status.isPlaying);
    body.classList.toggle("in-library", status.isInLibrary);
    body.classList.toggle("muted", status.isMuted);
    body.classList.toggle("unheard", !this.#speaker.isAwake && !status.isMuted);
    body.classList.toggle("pointerless", !status.showsPointer);
    body.classList.toggle("has-mouse", status.mouseButtons.includes(true));
    findAll("[data-mouse]").forEach((it, number) => (it.hidden = !status.mouseButtons[number]));
    const hasOneButton = !status.mouseButtons.includes(true, 1);
    find("[data-mouse]", HTMLElement).textContent = hasOneButton ? "Click" : "Left";
    if (status.wantsFullScreen !== this.#wasFullScreenWanted) {
      this.#wasFullScreenWanted = status.wantsFullScreen;
      this.#setFullScreen(status.wantsFullScreen).catch(() => this.#reportFullScreen());
    }
  }

  /** @param {string} hotkey */
  #tap(hotkey) {
    this.#session.with((host) => [true, false].forEach((isDown) => host.hotkey(hotkey, isDown)));
  }

  /** @param {boolean} isWanted */
  async #setFullScreen(isWanted) {
    if (isWanted === Boolean(document.fullscreenElement)) return;
    if (!isWanted) return document.exitFullscreen();
    await document.documentElement.requestFullscreen({ navigationUI: "hide" });
    // Where it can, the browser then leaves Esc and Ctrl+W to the page.
    await /** @type {{ keyboard?: { lock(): Promise<void> } }} */ (navigator).keyboard?.lock();
  }

  #reportFullScreen() {
    const isOn = Boolean(document.fullscreenElement);
    body.classList.toggle("full", isOn);
    this.#session.with((host) => host.fullScreen(isOn));
  }
}
