// Writes the menu's fonts without what Orangery never reads: hints, ligatures, kerning, and the
// letters of the third font that the first two have. Usage: cargo metadata … | node fonts.js FOLDER

import { mkdirSync, readFileSync, writeFileSync, existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { json } from "node:stream/consumers";
import { Blob, Face } from "harfbuzzjs";
// @ts-expect-error It declares no types.
import subsetFont from "subset-font";

const COPYRIGHT_AND_LICENCE = [0, 13, 14];
const OPTIONS = {
  noHinting: true,
  noLayoutClosure: true,
  dropTables: ["GDEF", "GPOS", "GSUB", "MATH", "kern"],
  preserveNameIds: COPYRIGHT_AND_LICENCE,
};

const folder = process.argv[2];
const { packages } = /** @type {{ packages: { name: string, manifest_path: string }[] }} */ (
  await json(process.stdin)
);

/** @type {(crate: string, file: string) => { bytes: Buffer, codes: Set<number> }} */
function read(crate, file) {
  const manifest = packages.find(({ name }) => name === crate)?.manifest_path ?? crate;
  const bytes = readFileSync(join(dirname(manifest), "assets", file));
  return { bytes, codes: new Set(new Face(new Blob(bytes)).collectUnicodes()) };
}

const regular = read("ttf-noto-sans", "NotoSans-Regular.ttf");
const bold = read("ttf-noto-sans", "NotoSans-Bold.ttf");
const symbols = read("dejavu", "dejavu-fonts-ttf-2.37/ttf/DejaVuSans.ttf");
// As `src/ui/paint/font.rs` chooses among them.
for (const code of regular.codes) {
  if (bold.codes.has(code) && (code < 0x2190 || code >= 0x2c00)) symbols.codes.delete(code);
}

mkdirSync(folder, { recursive: true });
for (const [name, { bytes, codes }] of Object.entries({ regular, bold, symbols })) {
  const file = join(folder, `${name}.ttf`);
  const slim = await subsetFont(bytes, String.fromCodePoint(...codes), OPTIONS);
  // A newer file would have the module built again.
  if (!existsSync(file) || !slim.equals(readFileSync(file))) writeFileSync(file, slim);
}
