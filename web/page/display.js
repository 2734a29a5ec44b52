// Shows the module's pixels on the canvas, one to each of the display's own if there is time.

/** @import { Host, Session } from "./session.js" */

/** When most of a run of showings take longer than this many milliseconds, fewer pixels are drawn. */
const BUDGET = 9;
const RUN = 60;
const MAX_PIXELS = 3840 * 2160;

export class Display {
  #canvas;
  #context;
  #session;
  /** The canvas's size on the page. */
  #box = { width: 1, height: 1 };
  /** How many of the display's pixels, across, show one of ours. */
  #coarseness = 1;
  #showings = 0;
  #slowShowings = 0;
  #isStale = false;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Session} session
   */
  constructor(canvas, session) {
    this.#canvas = canvas;
    this.#context = canvas.getContext("2d", { alpha: false });
    this.#session = session;
    new ResizeObserver(([{ contentRect }]) => {
      this.#box = contentRect;
      session.with((host) => this.show(host));
    }).observe(canvas);
    canvas.addEventListener("contextrestored", () => (this.#isStale = true));
  }

  /** @param {Host} host */
  show(host) {
    const [started, canvas] = [performance.now(), this.#canvas];
    const [width, height] = this.#size();
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
      this.#isStale = true;
    }
    const isSmall = this.#box.width < 600 || this.#box.height < 450;
    const changed = host.show(width, height, isSmall);
    const [left, top, across, down] = this.#isStale ? [0, 0, width, height] : changed;
    this.#isStale = false;
    if (across > 0 && down > 0) {
      const start = host.pixels();
      const bytes = new Uint8ClampedArray(this.#session.memory.buffer, start, 4 * width * height);
      this.#context?.putImageData(new ImageData(bytes, width), 0, 0, left, top, across, down);
    }
    this.#judge(performance.now() - started);
  }

  /**
   * The pixel that a pointer is over.
   * @param {{ clientX: number, clientY: number }} event
   * @returns {[number, number]}
   */
  pixelAt({ clientX, clientY }) {
    const { left, top, width, height } = this.#canvas.getBoundingClientRect();
    return [
      Math.floor(((clientX - left) * this.#canvas.width) / width),
      Math.floor(((clientY - top) * this.#canvas.height) / height),
    ];
  }

  #size() {
    const { width, height } = this.#box;
    const most = Math.sqrt(MAX_PIXELS / Math.max(1, width * height));
    const scale = Math.min(devicePixelRatio / this.#coarseness, most);
    return [width, height].map((length) => Math.max(1, Math.round(length * scale)));
  }

  /** @param {number} time */
  #judge(time) {
    this.#slowShowings += Number(time > BUDGET);
    if (++this.#showings < RUN) return;
    const canSpare = this.#canvas.height > 720 && this.#coarseness < devicePixelRatio;
    if (this.#slowShowings > RUN / 2 && canSpare && !this.#session.status?.isInMenu) {
      this.#coarseness = Math.min(2 * this.#coarseness, devicePixelRatio);
    }
    this.#showings = this.#slowShowings = 0;
  }
}
