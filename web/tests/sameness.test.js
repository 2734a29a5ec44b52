// The same script gives the same picture and sound in the page as in `orangery run`.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { desktop, folder, project, publish, useBrowser, visit } from "./harness.js";

useBrowser();

const SCRIPTS = {
  demo: readFileSync(project("tapes/demo/walkthrough.txt"), "utf8"),
  mines: "until ready; frames 100; key keypad-6; key keypad-3; frames 50",
  sokoban: "frames 160; key right; key right; key up; mouse 200 188; click; frames 60",
  savers: "frames 200; key right; frames 200; click; frames 100",
};

for (const [file, play] of Object.entries(SCRIPTS)) {
  test(`${file} gives the same picture and sound as on the desktop`, async (t) => {
    const script = (place) =>
      `record ${place}/a.wav\n${play}\nrecord stop; screenshot ${place}/a.png; regs`;
    publish("script", script("."));
    const printed = desktop(file, "--script", "script");

    publish("aros.zip", readFileSync("/usr/share/fs-uae/fs-uae.dat"));
    const tab = await visit(t, "?open=basic&rom=aros.zip");
    const run = ([link, script]) => orangery.session.library.run(link, script);
    assert.equal(
      await tab.page.evaluate(run, [JSON.stringify({ file }), script("/visit")]),
      printed,
    );
    for (const name of ["a.png", "a.wav"]) {
      const copy = (name) => orangery.files.rename(`/visit/${name}`, `/downloads/${name}`);
      const { bytes } = await tab.download(() => tab.page.evaluate(copy, name));
      assert(bytes.equals(readFileSync(join(folder, name))), `${name} differs`);
    }
  });
}
