// Writes smaller copies of the menu's fonts, for the page's download. They keep the Latin, Greek and
// Cyrillic letters and every character that the source code uses, and lose hints, ligatures and
// kerning, which Orangery never reads. Usage: cargo metadata … | node fonts.js FOLDER

import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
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
/** Latin, Romanian, modern Greek, Cyrillic, punctuation, and the euro and trade mark signs. */
const LETTERS = /[ -\u017f\u0218-\u021b\u0384-\u03ce\u0400-\u045f\u0490\u0491\u2010-\u203a€™]/;

const source = fileURLToPath(new URL("../src", import.meta.url));
const inSource = new Set(
  readdirSync(source, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".rs"))
    .flatMap((file) => readFileSync(join(source, file), "utf8").match(/[^\0-~]/gu) ?? []),
);

/** @param {number} code */
function isWanted(code) {
  const character = String.fromCodePoint(code);
  return LETTERS.test(character) || inSource.has(character);
}

const folder = process.argv[2];
const { packages } = /** @type {{ packages: { name: string, manifest_path: string }[] }} */ (
  await json(process.stdin)
);

/** @type {(crate: string, file: string) => { bytes: Buffer, codes: Set<number> }} */
function read(crate, file) {
  const manifest = packages.find(({ name }) => name === crate)?.manifest_path ?? crate;
  const bytes = readFileSync(join(dirname(manifest), "assets", file));
  return { bytes, codes: new Set(new Face(new Blob(bytes)).collectUnicodes().filter(isWanted)) };
}

const regular = read("ttf-noto-sans", "NotoSans-Regular.ttf");
const bold = read("ttf-noto-sans", "NotoSans-Bold.ttf");
const symbols = read("dejavu", "dejavu-fonts-ttf-2.37/ttf/DejaVuSans.ttf");
// `src/ui/paint/font.rs` uses the third font only for symbols, and for what the others lack.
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
