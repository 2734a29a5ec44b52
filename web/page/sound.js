// Sends the machine's sound to the worklet. A browser allows none until the user has done something.

/** @import { Session } from "./session.js" */

export class Speaker {
  /** @type {AudioContext | undefined} */
  #context;
  /** @type {MessagePort | undefined} */
  #port;
  #isResting = true;
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    for (const type of ["keydown", "pointerdown", "pointerup"]) {
      addEventListener(type, () => this.#wake(), { capture: true });
    }
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) this.#context?.suspend();
      else this.#context?.resume();
    });
  }

  get isAwake() {
    return this.#context?.state === "running";
  }

  /** @param {import("./orangery.js").Sound | undefined} sound A tick's. */
  play(sound) {
    if (sound && this.isAwake) {
      const { samples, speed } = sound;
      this.#port?.postMessage({ samples, speed }, [samples.buffer]);
    } else if (!this.#isResting) {
      this.#port?.postMessage(null);
    }
    this.#isResting = !sound;
    sound?.free();
  }

  #wake() {
    if (!this.#context) {
      this.#context = new AudioContext();
      this.#connect(this.#context).catch(() => {
        const cause = isSecureContext
          ? "no sound device can be used"
          : "sound needs an https address";
        this.#session.warn(`${cause}, so playing silently`);
      });
    }
    if (!this.isAwake) this.#context.resume();
  }

  /** @param {AudioContext} context */
  async #connect(context) {
    await context.audioWorklet.addModule(new URL("worklet.js", import.meta.url));
    const options = { numberOfInputs: 0, outputChannelCount: [2] };
    const node = new AudioWorkletNode(context, "speaker", options);
    node.connect(context.destination);
    this.#port = node.port;
  }
}
