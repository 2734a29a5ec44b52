import assert from "node:assert/strict";
import { mkdirSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { DEMO, folder, LIVES, LOSE_LIFE, project, publish, useBrowser, visit } from "./harness.js";

useBrowser();

const TAPE = readFileSync(project("roms-test/spectrum/paging.tap"));
const POK = readFileSync(project("tapes/demo.pok"));
/** Debian's fs-uae holds AROS. */
const AROS = readFileSync("/usr/share/fs-uae/fs-uae.dat");

test("a dropped tape loads", async (t) => {
  const tab = await visit(t);
  await tab.drop({ "paging.tap": TAPE });
  await tab.shows("All passed");
  assert.match(await tab.page.title(), /^paging/i);
});

test("a tape is picked with its cheats", async (t) => {
  const tab = await visit(t, "?open=basic");
  const picker = await tab.picker(() => tab.page.click("#open-button"));
  const file = (name, buffer) => ({ name, buffer, mimeType: "" });
  await picker.setFiles([file("game.pok", POK), file("game.tap", DEMO)]);
  await tab.shows("ENTER to play");
  assert.match(await tab.execute("cheat list"), /Starting room/);
});

test("a link names the game, its cheats and its model", async (t) => {
  publish("my game.tap", DEMO);
  publish("my game.pok", POK);
  const cheats = "cheat=Infinite+lives&cheat=Starting+lives%3D7";
  const tab = await visit(t, `?open=my%20game.tap&open=my%20game.pok&${cheats}`);
  await tab.startDemo();
  assert.deepEqual([await tab.peek(LOSE_LIFE), await tab.peek(LIVES)], [0, 7]);
  await tab.go("?open=my%20game.tap&model=48k");
  await tab.page.keyboard.press("Escape");
  assert.match((await tab.status()).machine, /48K/);
});

test("an author's page plays its own game", async (t) => {
  publish("own.tap", TAPE);
  const page = readFileSync(join(folder, "index.html"), "utf8");
  publish("own.html", page.replace('"orangery" content=""', '"orangery" content="open=own.tap"'));
  await (await visit(t, "own.html")).shows("All passed");
});

test("a link that is wrong says why, and something still plays", async (t) => {
  const tab = await visit(t);
  const links = {
    "?open=gone.tap": /gone.tap: .* answered 404/,
    "?open=javascript:alert(1)": /not a web address/,
    "?open=index.html": /^index.html: /,
    "?open=demo&model=zx81": /zx81/,
  };
  for (const [query, words] of Object.entries(links)) {
    await (await tab.go(query)).told(words);
    assert.match((await tab.status()).machine, /128K/);
  }
});

test("a damaged file is refused, and the game goes on", async (t) => {
  const tab = await visit(t);
  await tab.drop({ "game.tap": DEMO });
  await tab.told("Loaded game.tap");
  await tab.page.keyboard.press("F1");
  await tab.page.keyboard.press("F1");
  await tab.startDemo();
  await tab.execute(`poke ${LIVES} 7`);
  const damaged = {
    "empty.tzx": Buffer.of(),
    "cut.zip": Buffer.from("PK\x03\x04 and no more"),
    // Its block's length overflows a 32-bit sum.
    "huge.rzx": Buffer.from("RZX!\0\r\0\0\0\0\x30\xff\xff\xff\xff", "latin1"),
    "game.tap": Buffer.from("<html>Not found</html>"),
  };
  for (const [name, bytes] of Object.entries(damaged)) {
    await tab.drop({ [name]: bytes });
    assert.doesNotMatch(await tab.told(`${name}: `), /Orangery failed/);
  }
  assert.equal(await tab.peek(LIVES), 7);
  const kept = () => orangery.files.within("/games").map(([file, it]) => [file, it.bytes.length]);
  assert.deepEqual(await tab.page.evaluate(kept), [["/games/game.tap", DEMO.length]]);
  await tab.page.keyboard.down("KeyP");
  await tab.until(async () => (await tab.peek(LIVES)) < 7);
});

test("a file beyond the limit is refused", async (t) => {
  publish("vast.tap", "");
  truncateSync(join(folder, "vast.tap"), 65 << 20);
  const tab = await visit(t, "?open=vast.tap");
  await tab.told("vast.tap: it is larger than the limit of 64 MB");
  await tab.page.setInputFiles("#picker", join(folder, "vast.tap"));
  await tab.told("vast.tap: it is larger than the limit of 64 MB");
});

test("a module that traps gives way to another, at the last save", async (t) => {
  const tab = await visit(t);
  await tab.startDemo();
  await tab.execute(`poke ${LIVES} 7`);
  await tab.page.keyboard.press("F5");
  await tab.execute(`poke ${LIVES} 2`);
  // Its next call reads outside its memory.
  await tab.page.evaluate(() =>
    orangery.session.with((host) => void (host.__wbg_ptr = 2 ** 31 - 8)),
  );
  await tab.told("Orangery failed, and has gone back to the last save");
  assert.equal(await tab.peek(LIVES), 7);
  await tab.page.keyboard.down("KeyP");
  await tab.until(async () => (await tab.peek(LIVES)) < 7);
});

test("markup in a file's name shows as text", async (t) => {
  const name = '<img src=x onerror="window.hacked=1"><b>bold';
  const tab = await visit(t);
  await tab.drop({ [`${name}.tap`]: TAPE, "other.pok": POK });
  await tab.told(`Loaded ${name}.tap`);
  await tab.drop({ [`${name}.z80`]: Buffer.of(1) });
  await tab.told(`${name}.z80: `);
  assert.equal(await tab.page.textContent("#title"), name);
  assert.equal(await tab.page.title(), `${name} - Orangery`);
  assert.equal(await tab.page.locator("img[src=x], #title *").count(), 0);
});

test("a ROM that the user gives is kept, and a link's is not", async (t) => {
  const roms = async (tab) => (await tab.stored()).filter((it) => it.startsWith("/data/roms/"));
  publish("aros.zip", AROS);
  const tab = await visit(t, "?open=mines&rom=aros.zip");
  assert.match((await tab.status()).machine, /Amiga/);
  assert.deepEqual(await roms(tab), []);

  const halves = {};
  for (const name of await tab.page.evaluate(() => orangery.files.list("/visit/roms"))) {
    const move = (name) => orangery.files.rename(`/visit/roms/${name}`, `/downloads/${name}`);
    halves[name] = (await tab.download(() => tab.page.evaluate(move, name))).bytes;
  }
  await tab.go("?open=basic");
  await tab.drop(halves);
  await tab.until(async () => (await roms(tab)).length === 2);
  await tab.go("?open=mines");
  assert.match((await tab.status()).machine, /Amiga/);
});

test("a missing ROM is asked for, through the browser's picker", async (t) => {
  const tab = await visit(t, "?open=mines");
  assert((await tab.status()).waitsForRom);
  const picker = await tab.picker(() => tab.page.keyboard.press("Enter"));
  await picker.setFiles({ name: "aros.zip", buffer: AROS, mimeType: "" });
  await tab.until(async () => /Amiga/.test((await tab.status()).machine));
});

test("a later visit opens on the library, with what was played", async (t) => {
  const tab = await visit(t, "?open=basic");
  await tab.drop({ "paging.tap": TAPE });
  await tab.told("Loaded paging.tap");
  await tab.stored();
  await tab.go("");
  assert((await tab.status()).isInLibrary);
  await tab.page.keyboard.type("paging");
  await tab.until(async () => {
    await tab.page.keyboard.press("Enter");
    return (await tab.status()).file?.endsWith("paging.tap");
  });
});

test("a dropped folder joins the library", async (t) => {
  mkdirSync(join(folder, "Field/Inner"), { recursive: true });
  writeFileSync(join(folder, "Field/Inner/Mines"), readFileSync(project("tapes/mines/Mines")));
  const tab = await visit(t, "?open=basic");
  const devTools = await tab.page.context().newCDPSession(tab.page);
  const data = { items: [], files: [join(folder, "Field")], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await devTools.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
  }
  await tab.told("Added “Field” to the library");
  assert((await tab.stored()).includes("/games/Field/Inner/Mines"));
});
