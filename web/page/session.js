// The module and the game in it. A panic or a lack of memory ends a WebAssembly module for good,
// so every call goes through here, and another module takes over with the game's last save.

/** @typedef {typeof import("./orangery.js")} Library */
/** @typedef {import("./orangery.js").Host} Host */
/**
 * What to open, and how. With no file it is the demo at first, and the library after that.
 * @typedef {object} Link
 * @property {string} [file]
 * @property {string} [model]
 * @property {string} [start]
 * @property {string[]} [cheats]
 * @property {string[]} [switches]
 */
/**
 * @typedef {object} Status
 * @property {string} title
 * @property {string} machine
 * @property {string | null} file
 * @property {boolean[]} mouseButtons Which of them, from the left, the machine is reading.
 * @property {boolean} isInMenu
 * @property {boolean} isInLibrary
 * @property {boolean} isPlaying Whether the keys are the machine's.
 * @property {boolean} waitsForRom
 * @property {boolean} isMuted
 * @property {boolean} showsPointer
 * @property {boolean} mouseIsTheMachines
 * @property {boolean} wantsFullScreen
 */

const DEMO = { file: "demo" };
/** A game that brings down two modules within this many milliseconds is not tried again. */
const RETRY_PERIOD = 30_000;

/** Too deep a recursion is a `RangeError` or, in Firefox, an `InternalError`. */
const TRAPS = ["RuntimeError", "RangeError", "InternalError"];
/** @param {unknown} error */
export const isTrap = (error) => error instanceof Error && TRAPS.includes(error.name);
/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

export class Session {
  #module;
  #instances = 0;
  /** @type {{ library: Library, memory: WebAssembly.Memory } | undefined} */
  #instance;
  /** @type {Host | undefined} */
  #host;
  /** @type {string[]} The files that have been played, the present one last. */
  #played = [];
  #lastTrap = -Infinity;
  /** @type {string[]} Those that came while there was no game to show them. */
  #warnings = [];
  #onFailure;
  /** @type {Status | undefined} */
  status;

  /**
   * @param {Promise<WebAssembly.Module>} module
   * @param {(error: unknown) => void} onFailure For when not even the demo will start.
   */
  constructor(module, onFailure) {
    this.#module = module;
    this.#onFailure = onFailure;
  }

  /** The bindings hold one instance for good, so each needs a copy of them. */
  async instantiate() {
    const copy = this.#instances++ ? `?${this.#instances}` : "";
    /** @type {Library} */
    const library = await import(`./orangery.js${copy}`);
    const { memory } = await library.default({ module_or_path: await this.#module });
    this.#instance = { library, memory };
  }

  get #ready() {
    if (!this.#instance) throw new Error("Orangery is starting again");
    return this.#instance;
  }

  get library() {
    return this.#ready.library;
  }

  get memory() {
    return this.#ready.memory;
  }

  /** @param {Link} link If it cannot be opened, the player is told why, and gets the demo. */
  async start(link) {
    try {
      this.#host = this.#open(link);
    } catch (error) {
      if (isTrap(error)) await this.instantiate();
      this.warn(isTrap(error) ? `${link.file}: Orangery failed to open it` : messageOf(error));
      this.#host = this.#open(DEMO);
    }
    for (const text of this.#warnings.splice(0)) this.warn(text);
    this.update();
  }

  /** @param {Link} link */
  #open(link) {
    // The folder that holds the page's code is named after the build.
    return new this.library.Host(JSON.stringify(link), import.meta.url);
  }

  /**
   * Does nothing while there is no game.
   * @template T
   * @param {(host: Host) => T} work
   * @param {string} [suspect] The file to blame for a trap, if not the game's own.
   */
  with(work, suspect) {
    try {
      return this.#host && work(this.#host);
    } catch (error) {
      if (!isTrap(error)) throw error;
      console.error(error);
      this.#recover(suspect).catch(this.#onFailure);
    }
  }

  /** @param {string} text */
  warn(text) {
    if (this.#host) this.with((host) => host.warn(text));
    else this.#warnings.push(text);
  }

  /** Brings `status` up to date. */
  update() {
    this.status = this.with((host) => JSON.parse(host.status())) ?? this.status;
    const file = this.#host && this.status?.file;
    if (file && file !== this.#played.at(-1)) this.#played.push(file);
    return this.status;
  }

  /** @param {string | undefined} suspect */
  async #recover(suspect) {
    this.#host = this.#instance = undefined;
    if (suspect === undefined) {
      const isAgain = performance.now() - this.#lastTrap < RETRY_PERIOD;
      this.#lastTrap = performance.now();
      if (isAgain && !this.#played.pop()) throw new Error("it has failed again and again");
    }
    await this.instantiate();
    const file = this.#played.at(-1);
    await this.start(file ? { file } : DEMO);
    if (!file) this.#played = [];
    const hasSave = this.with((host) => host.loadLatestSave());
    const fault = suspect ? `${suspect}: Orangery failed to open it` : "Orangery failed";
    this.warn(`${fault}, and has ${hasSave ? "gone back to the last save" : "started again"}`);
  }
}
