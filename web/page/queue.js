// The queue between the machine and the loudspeaker. Frames come in bursts, as the display allows,
// and no two clocks agree, so the sound is resampled a shade faster or slower to hold a level.

const MACHINE_RATE = 48_000;
/** Seconds that are queued, on average. It covers a frame, a 60 Hz refresh and a device's buffer. */
const MIN_TARGET = 0.05;
/** On a computer too busy for that, each gap raises the target by a step, and time lowers it. */
const TARGET_STEP = 0.015;
const MAX_TARGET = 0.15;
const TARGET_DECAY = 0.0002;
/** With this many seconds too many, bending would take too long, and a frame is dropped. */
const MAX_EXCESS = 0.06;
/** A twelfth of a semitone. */
const MAX_BEND = 0.005;
const BEND_PER_SECOND_OF_ERROR = 0.4;
/** A jump in the wave is spread out with this time constant, so that it does not click. */
const EASE = 0.002;

/** @type {(a: number, b: number, c: number, d: number, t: number) => number} */
const catmullRom = (a, b, c, d, t) =>
  b + 0.5 * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));

export class Queue {
  /** How often it has run dry while the machine was playing. */
  gaps = 0;
  #rate;
  /** Left and right by turns. Not a number marks a jump. */
  #ring;
  #written = 0;
  #taken = 0;
  #target = MIN_TARGET;
  /** How far the level is above its target, smoothed. */
  #error = 0;
  #isFilling = true;
  #isResting = true;
  /** The last three samples of the frame before. */
  #tail = new Float32Array(6);
  #position = 0;
  #last = [0, 0];
  #offset = [0, 0];
  #jumps = false;

  /** @param {number} rate The loudspeaker's. */
  constructor(rate) {
    this.#rate = rate;
    this.#ring = new Float32Array(2 * Math.ceil(rate));
  }

  /** How much sound is queued, in seconds. */
  get level() {
    return (this.#written - this.#taken) / 2 / this.#rate;
  }

  /**
   * @param {Float32Array} frame Left and right by turns.
   * @param {number} speed 1 is the machine's own.
   */
  play(frame, speed) {
    const samples = new Float32Array(this.#tail.length + frame.length);
    samples.set(this.#tail);
    samples.set(frame, this.#tail.length);
    this.#tail = samples.slice(frame.length);
    this.#isResting = false;
    if (this.level > this.#target + MAX_EXCESS) return this.#push(NaN, NaN);
    const bend = Math.max(-MAX_BEND, Math.min(MAX_BEND, BEND_PER_SECOND_OF_ERROR * this.#error));
    const step = (MACHINE_RATE / this.#rate) * speed * (1 + bend);
    /** @type {(at: number, t: number) => number} */
    const between = (at, t) =>
      catmullRom(samples[at], samples[at + 2], samples[at + 4], samples[at + 6], t);
    for (; this.#position < frame.length / 2; this.#position += step) {
      const whole = Math.floor(this.#position);
      const t = this.#position - whole;
      this.#push(between(2 * whole, t), between(2 * whole + 1, t));
    }
    this.#position -= frame.length / 2;
  }

  /** The machine has fallen silent, so running dry is no gap. */
  rest() {
    this.#isResting = true;
  }

  /** @type {(left: Float32Array, right: Float32Array) => void} */
  fill(left, right) {
    const seconds = left.length / this.#rate;
    if (this.#isFilling && this.level >= this.#target) {
      [this.#isFilling, this.#jumps, this.#error] = [false, true, 0];
    }
    this.#error += (this.level - this.#target - this.#error) * Math.min(1, 2 * seconds);
    this.#target = Math.max(MIN_TARGET, this.#target - TARGET_DECAY * seconds);
    for (let index = 0; index < left.length; index++) {
      const at = this.#next();
      left[index] = this.#ease(0, at < 0 ? 0 : this.#ring[at]);
      right[index] = this.#ease(1, at < 0 ? 0 : this.#ring[at + 1]);
      this.#jumps = false;
    }
  }

  /** @type {(left: number, right: number) => void} */
  #push(left, right) {
    if (this.#written - this.#taken === this.#ring.length) return;
    const at = this.#written % this.#ring.length;
    this.#ring[at] = left;
    this.#ring[at + 1] = right;
    this.#written += 2;
  }

  /** Where the next sample is in the ring, or -1 for silence. */
  #next() {
    while (!this.#isFilling) {
      if (this.#taken === this.#written) {
        this.#runDry();
      } else {
        const at = this.#taken % this.#ring.length;
        this.#taken += 2;
        if (!Number.isNaN(this.#ring[at])) return at;
      }
      this.#jumps = true;
    }
    return -1;
  }

  #runDry() {
    this.#isFilling = true;
    if (this.#isResting) return;
    this.gaps++;
    this.#target = Math.min(MAX_TARGET, this.#target + TARGET_STEP);
  }

  /** @type {(side: number, level: number) => number} */
  #ease(side, level) {
    const gap = this.#jumps ? this.#last[side] - level : this.#offset[side];
    this.#offset[side] = Math.abs(gap) < 1e-6 ? 0 : gap * (1 - 1 / (EASE * this.#rate));
    return (this.#last[side] = level + this.#offset[side]);
  }
}
