// Prints how soon the demo plays, and how fast each machine runs, in Chromium. It tests nothing.
// Usage: node web/tests/speed.js [FOLDER OF ROMS]

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { publish, startBrowser, stopBrowser, visit } from "./harness.js";

const FRAMES = 1500;
const IN_DEMO = "until ready; key enter; hold p";
/** A link, the commands that lead into play, and the machine's frames a second. */
const RUNS = [
  ...["128k", "plus2", "plus2a", "plus3", "pentagon"].map((it) => [
    `demo&model=${it}`,
    IN_DEMO,
    50,
  ]),
  ...["16k", "48k"].map((it) => [
    `basic&model=${it}`,
    'paste "1 PRINT AT 0,0;RND: RUN\\nRUN\\n"',
    50,
  ]),
  ["mines", "until ready", 50],
  ...["macplus", "macclassic"].map((it) => [`sokoban&model=${it}`, "frames 100", 60.15]),
  ...["a3000", "a3010"].map((it) => [`savers&model=${it}`, "frames 100", 50]),
];

const roms = process.argv.slice(2).flatMap((it) => readdirSync(it).map((name) => join(it, name)));
roms.push("/usr/share/fs-uae/fs-uae.dat");
roms.forEach((file, number) => publish(`${number}.rom`, readFileSync(file)));
const withRoms = roms.map((_, number) => `&rom=${number}.rom`).join("");

const closings = [];
const test = { after: (closing) => closings.push(closing) };
await startBrowser();
try {
  const first = await visit(test);
  await first.shows("ENTER to play");
  const wait = await first.page.evaluate(() => performance.now());
  console.log(`The demo's title is up ${Math.round(wait)} ms after the page is asked for.`);
  await closings.pop()();

  for (const [link, commands, rate] of RUNS) {
    const tab = await visit(test, `?open=${link}${withRoms}`);
    const devTools = await tab.page.context().newCDPSession(tab.page);
    await devTools.send("Performance.enable");
    const seconds = async () => {
      const { metrics } = await devTools.send("Performance.getMetrics");
      return metrics.find(({ name }) => name === "ThreadTime").value;
    };
    await tab.execute(`${commands}; frames 500`);
    const start = await seconds();
    await tab.execute(`frames ${FRAMES}`);
    const times = FRAMES / rate / ((await seconds()) - start);
    console.log(`${link}, on the ${(await tab.status()).machine}: ${times.toFixed(1)} times`);
    await closings.pop()();
  }
} finally {
  await stopBrowser();
}
