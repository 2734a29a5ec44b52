// Hands over the screenshots, recordings and exports that the module writes.

import * as files from "./files.js";

/** How long the browser is given to start saving, in milliseconds. */
const GRACE = 60_000;
/** A tape is read and written again for each block, so it waits this long for another. */
const TAPE_PAUSE = 2000;
const TAPE = /\.(tap|tzx|pzx)$/;

export function offerDownloads() {
  files.watch((file) => {
    const entry = files.entry(file);
    if (!entry || !files.isWithin(file, files.DOWNLOADS)) return;
    const save = () => download(files.nameOf(file), entry.bytes);
    if (TAPE.test(file)) return setTimeout(() => files.entry(file) === entry && save(), TAPE_PAUSE);
    save();
    // The name stays taken, so that the next file gets the next number.
    files.restore(file, { ...entry, bytes: new Uint8Array() });
  });
}

/** @type {(name: string, bytes: BlobPart) => void} */
function download(name, bytes) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), GRACE);
}
