// A machine plays a tone into the queue, as a display lets it, and a device takes it by another clock.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Queue } from "../page/queue.js";

const [HERTZ, FRAME, BLOCK] = [440, 960, 128];

/** `skew` is the device's clock over the machine's; `stalls` says when the page does not run. */
function listen({
  display,
  rate = 48_000,
  skew = 1,
  seconds = 60,
  speed = 1,
  stalls = () => false,
}) {
  const [queue, left, right] = [new Queue(rate), new Float32Array(BLOCK), new Float32Array(BLOCK)];
  let [frame, due, refresh, last, rises, worstStep, worstLevel] = [0, 0, 0, 0, 0, 0, 0];
  const tone = (_, at) =>
    0.5 * Math.sin((2 * Math.PI * HERTZ * (frame * FRAME + (at >> 1))) / 48e3);
  // A device takes several blocks at a time.
  for (let now = 0; now < seconds; now += (4 * BLOCK) / rate / skew) {
    for (; refresh <= now; refresh += 1 / display) {
      for (; due <= refresh && !stalls(refresh); due += 0.02 / speed, frame++) {
        queue.play(Float32Array.from({ length: 2 * FRAME }, tone), speed);
      }
    }
    worstLevel = Math.max(worstLevel, queue.level);
    for (let block = 0; block < 4; block++) {
      queue.fill(left, right);
      for (const level of left) {
        rises += last < 0 && level >= 0;
        worstStep = Math.max(worstStep, Math.abs(level - last));
        last = level;
      }
    }
  }
  const step = worstStep / ((Math.PI * HERTZ * speed) / rate);
  return { gaps: queue.gaps, step, hertz: rises / seconds, worstLevel, level: queue.level };
}

for (const display of [60, 59.94, 120, 144]) {
  test(`sound is steady on a display of ${display} Hz`, () => {
    for (const device of [{ skew: 1.002 }, { skew: 0.998 }, { rate: 44_100 }]) {
      const heard = listen({ display, ...device });
      const { gaps, step, hertz, worstLevel } = heard;
      const isSteady = gaps === 0 && step < 1.1 && Math.abs(hertz - HERTZ) < 1;
      assert(isSteady && worstLevel < 0.085, JSON.stringify({ device, heard }));
    }
  });
}

test("slow motion lowers the pitch", () => {
  const { gaps, hertz } = listen({ display: 60, speed: 0.5 });
  assert(gaps === 0 && Math.abs(hertz - HERTZ / 2) < 1, `${gaps} gaps, ${hertz} Hz`);
});

test("a stall makes a gap without a click, and leaves no delay", () => {
  const { gaps, step, level } = listen({ display: 60, stalls: (now) => now > 2 && now < 2.4 });
  assert(gaps === 1 && step < 1.5 && level < 0.085, JSON.stringify({ gaps, step, level }));
});

test("frames that are late twice a second soon make few gaps", () => {
  const { gaps } = listen({ display: 60, stalls: (now) => now % 0.5 > 0.43 });
  assert(gaps > 0 && gaps < 6, `${gaps} gaps`);
});
