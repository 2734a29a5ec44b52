import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

test("the download is under 3 MB, compressed", (t) => {
  const site = fileURLToPath(new URL("../../target/site", import.meta.url));
  const [code] = readdirSync(site).filter((name) => /^orangery-\d+$/.test(name));
  const files = ["index.html", ...readdirSync(join(site, code)).map((name) => join(code, name))];
  const size = files.reduce((sum, it) => sum + gzipSync(readFileSync(join(site, it))).length, 0);
  t.diagnostic(`${size} bytes`);
  assert(size < 3_000_000);
});
