// Runs on the browser's sound thread.

import { Queue } from "./queue.js";

class Speaker extends AudioWorkletProcessor {
  #queue = new Queue(sampleRate);

  constructor() {
    super();
    this.port.onmessage = ({ data }) => {
      if (data) this.#queue.play(data.samples, data.speed);
      else this.#queue.rest();
    };
  }

  /** @type {(inputs: Float32Array[][], outputs: Float32Array[][]) => boolean} */
  process(_, [[left, right]]) {
    this.#queue.fill(left, right);
    return true;
  }
}

registerProcessor("speaker", Speaker);
