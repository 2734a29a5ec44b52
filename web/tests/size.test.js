import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";

test("the download is under 3 MB, even with gzip", (t) => {
  const site = fileURLToPath(new URL("../../target/site", import.meta.url));
  const [code] = readdirSync(site).filter((name) => /^orangery-\d+$/.test(name));
  const files = ["index.html", ...readdirSync(join(site, code)).map((name) => join(code, name))];
  const size = (pack) =>
    files.reduce((sum, file) => sum + pack(readFileSync(join(site, file))).length, 0);
  const params = { [constants.BROTLI_PARAM_QUALITY]: 9 };
  const brotli = size((bytes) => brotliCompressSync(bytes, { params }));
  const gzip = size(gzipSync);
  t.diagnostic(`${brotli} bytes with Brotli, and ${gzip} with gzip`);
  assert(gzip < 3_000_000);
});
