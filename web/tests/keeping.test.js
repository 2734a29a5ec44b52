import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { DEMO, desktop, folder, LIVES, publish, site, Tab, useBrowser, visit } from "./harness.js";

useBrowser();

async function saveWithLives(tab, lives) {
  await tab.execute(`poke ${LIVES} ${lives}`);
  await tab.page.keyboard.press("F5");
}

async function quickLoad(tab) {
  await tab.page.keyboard.press("F9");
  await tab.told("Loaded the quick slot");
  return tab.peek(LIVES);
}

test("after a reload, a dropped game carries on, and has its saves", async (t) => {
  const tab = await visit(t, "?open=basic");
  await tab.drop({ "game.tap": DEMO });
  await tab.startDemo();
  await saveWithLives(tab, 7);
  await tab.execute(`poke ${LIVES} 3`);
  await tab.reload();
  assert((await tab.status()).isInMenu);
  await tab.page.keyboard.press("Enter");
  assert.equal(await tab.peek(LIVES), 3);
  assert.equal(await quickLoad(tab), 7);
});

test("a hidden tab stands still, and saves", async (t) => {
  const tab = await visit(t);
  await tab.startDemo();
  await tab.page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  const before = await tab.execute("regs");
  await tab.refreshes(10);
  assert.equal(await tab.execute("regs"), before);
  assert((await tab.stored()).some((file) => file.endsWith("/exit.state")));
});

test("a save in one tab is there in another", async (t) => {
  const one = await visit(t);
  const other = await new Tab(await one.page.context().newPage()).go("?open=demo");
  await one.page.bringToFront();
  await one.startDemo();
  await saveWithLives(one, 7);
  await other.page.bringToFront();
  await other.until(async () => (await other.execute("slot list")).includes("quick"));
  assert.equal(await quickLoad(other), 7);
});

test("when storage is full the user is told, and the earlier save stays", async (t) => {
  const limit = async (context) => {
    const devTools = await context.newCDPSession(await context.newPage());
    const origin = new URL(site.url).origin;
    await devTools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 2 << 20 });
  };
  const tab = await visit(t, "", { prepare: limit });
  await tab.startDemo();
  await saveWithLives(tab, 7);
  await tab.stored();
  await tab.page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    // From now on, no save fits in what is left.
    IDBObjectStore.prototype.put = function (entry, file) {
      return put.call(this, { ...entry, ballast: window.ballast }, file);
    };
    window.ballast = new Uint8Array(8 << 20).map(() => 256 * Math.random());
  });
  await saveWithLives(tab, 2);
  await tab.told("storage is full");
  await tab.execute(`poke ${LIVES} 5`);
  assert.equal(await quickLoad(tab), 2);
  await tab.reload();
  assert.equal(await quickLoad(tab), 7);
});

test("when storage is refused the game plays, and the user is told", async (t) => {
  const refuse = () => {
    indexedDB.open = () => {
      throw new DOMException("refused", "SecurityError");
    };
  };
  const tab = await visit(t, "", { prepare: (context) => context.addInitScript(refuse) });
  await tab.startDemo();
  await saveWithLives(tab, 7);
  await tab.told("refuses to store");
  assert.equal(await quickLoad(tab), 7);
});

test("states go both ways between the page and the desktop", async (t) => {
  const tab = await visit(t);
  await tab.startDemo();
  const state = await tab.download(() => tab.execute(`poke ${LIVES} 7; save /downloads/a.state`));
  publish(state.name, state.bytes);
  assert.equal(
    desktop("a.state", "-e", `frames 5; peek ${LIVES}; poke ${LIVES} 3; save b.state`),
    "7\n",
  );
  await tab.drop({ "b.state": readFileSync(join(folder, "b.state")) });
  await tab.told("Loaded b.state");
  assert.equal(await tab.peek(LIVES), 3);
});

test("screenshots, recordings and tapes download", async (t) => {
  const tab = await visit(t, "?open=basic&model=48k");
  await tab.shows("1982 Sinclair");
  for (const number of [1, 2]) {
    const { name, bytes } = await tab.download(() => tab.page.keyboard.press("F10"));
    assert(name.endsWith(` ${number}.png`) && bytes.includes("IEND"), name);
  }
  const gif = await tab.download(() =>
    tab.execute("record /downloads/a.gif; frames 5; record stop"),
  );
  assert.equal(gif.bytes.toString("latin1", 0, 6), "GIF89a");

  const save = 'paste "10 PRINT 42\\nSAVE \\"ours\\"\\n"; frames 50; key enter; frames 600';
  const tape = await tab.download(() => tab.execute(`tape record /downloads/a.tap; ${save}`));
  publish(tape.name, tape.bytes);
  assert.match(desktop("a.tap", "-e", 'frames 300; paste "LIST\\n"; frames 20; text'), /PRINT 42/);
});
