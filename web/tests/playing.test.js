import assert from "node:assert/strict";
import { test } from "node:test";
import { GARDENER_X, GARDENER_Y, LIVES, LOSE_LIFE, PHONE, useBrowser, visit } from "./harness.js";

useBrowser();

/** Waits for the gardener to go some way to the right (1) or the left (-1). */
async function walks(tab, way) {
  const start = await tab.peek(GARDENER_X);
  await tab.until(async () => way * ((await tab.peek(GARDENER_X)) - start) >= 4);
}

test("the demo is played by keyboard, and nothing is fetched from elsewhere", async (t) => {
  const requests = [];
  const prepare = (context) => context.on("request", (request) => requests.push(request));
  const tab = await visit(t, "", { prepare });
  await tab.startDemo();
  for (const [key, way] of Object.entries({ KeyP: 1, ArrowLeft: -1 })) {
    await tab.page.keyboard.down(key);
    await walks(tab, way);
    await tab.page.keyboard.up(key);
  }
  const ground = await tab.peek(GARDENER_Y);
  await tab.page.keyboard.down("Space");
  await tab.until(async () => (await tab.peek(GARDENER_Y)) < ground);
  const { origin } = new URL(tab.page.url());
  assert(requests.every((it) => it.method() === "GET" && it.url().startsWith(origin)));
});

test("in a game a key acts by its place, and in BASIC by what it says", async (t) => {
  const send = (tab, type, code, key) =>
    tab.page.evaluate((it) => dispatchEvent(new KeyboardEvent(it.type, it)), { type, code, key });
  const tab = await visit(t);
  await tab.startDemo();
  // On a Dvorak keyboard.
  await send(tab, "keydown", "KeyP", "l");
  await walks(tab, 1);

  await tab.go("?open=basic&model=48k");
  await tab.shows("1982 Sinclair");
  for (const type of ["keydown", "keyup"]) await send(tab, type, "KeyP", "l");
  await tab.shows("LET");
});

test("the demo is played by touch, with the joystick and the machine's keyboard", async (t) => {
  const tab = await visit(t, "", PHONE);
  await tab.startDemo(() => tab.page.tap("[data-button=west]"));
  const ground = await tab.peek(GARDENER_Y);
  await tab.touch(["#stick", 0.9]);
  await walks(tab, 1);
  await tab.touch(["#stick", 0.9], ["[data-button=south]"]);
  await tab.until(async () => (await tab.peek(GARDENER_Y)) < ground);
  await tab.touch();

  await tab.page.tap("#keys-button");
  await tab.touch(["[data-key=o]"]);
  await walks(tab, -1);
  await tab.touch();

  await tab.page.tap("#menu-button");
  await tab.until(async () => (await tab.status()).isInMenu);
  await tab.page.tap("canvas", { position: { x: 1, y: 1 } });
  await tab.until(async () => !(await tab.status()).isInMenu);
});

test("a tapped shift stays down for one key", async (t) => {
  const tab = await visit(t, "?open=basic&model=48k", PHONE);
  await tab.shows("1982 Sinclair");
  await tab.page.tap("#keys-button");
  for (const key of ["p", "symbol", "p", "p"]) await tab.page.tap(`[data-key=${key}]`);
  await tab.shows('PRINT "p');
});

test("a gamepad plays", async (t) => {
  const plugIn = () => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false }));
    window.pad = { mapping: "standard", buttons, axes: [0, 0] };
    navigator.getGamepads = () => [null, window.pad];
  };
  const tab = await visit(t, "", { prepare: (context) => context.addInitScript(plugIn) });
  await tab.startDemo(() => tab.page.evaluate(() => (window.pad.buttons[2].pressed = true)));
  await tab.page.evaluate(() => (window.pad.axes[0] = 0.8));
  await walks(tab, 1);
  await tab.page.evaluate(() => (window.pad.buttons[9].pressed = true));
  await tab.until(async () => (await tab.status()).isInMenu);
});

test("a cheat is switched on and off", async (t) => {
  const tab = await visit(t);
  await tab.startDemo();
  for (const opcode of [0, 53]) {
    await tab.page.keyboard.press("F4");
    assert.equal(await tab.peek(LOSE_LIFE), opcode);
  }
});

test("time is rewound by the key and by the button", async (t) => {
  const tab = await visit(t);
  const { keyboard, mouse } = tab.page;
  await tab.startDemo();
  await tab.page.hover("[data-hold=rewind]");
  const ways = [
    [() => keyboard.down("Backquote"), () => keyboard.up("Backquote")],
    [() => mouse.down(), () => mouse.up()],
  ];
  for (const [press, release] of ways) {
    await tab.execute(`frames 50; poke ${LIVES} 9; frames 20`);
    await press();
    await tab.until(async () => (await tab.peek(LIVES)) === 5);
    await release();
  }
});

test("the built-in Sokoban is played by keys and by taps", async (t) => {
  const moves = (tab) => tab.peek("$1003");
  const tab = await visit(t, "?open=sokoban", PHONE);
  await tab.execute("frames 160");
  await tab.page.keyboard.press("ArrowRight");
  await tab.until(async () => (await moves(tab)) === 1);
  await tab.page.tap("canvas", { position: { x: 195, y: 165 } });
  await tab.until(async () => (await moves(tab)) > 1);
});

test("the built-in savers move, and change at a click", async (t) => {
  const tab = await visit(t, "?open=savers");
  await tab.execute("frames 200");
  await tab.refreshes(3);
  const first = JSON.stringify(await tab.colours());
  await tab.until(async () => JSON.stringify(await tab.colours()) !== first);
  await tab.page.mouse.move(400, 300);
  await tab.page.mouse.click(410, 300);
  await tab.until(async () => (await tab.peek("$2010000")) === 1);
});

test("the canvas shows the machine's colours", async (t) => {
  const tab = await visit(t, "?open=basic&model=48k");
  await tab.shows("1982 Sinclair");
  await tab.execute('paste "BORDER 2\\n"');
  const isRed = ([colour, count]) => /^\d{3},0,0$/.test(colour) && count > 100_000;
  await tab.until(async () => Object.entries(await tab.colours()).some(isRed));
});

test("the demo's tune comes out of the worklet", async (t) => {
  const listen = () => {
    const { connect } = AudioNode.prototype;
    AudioWorkletNode.prototype.connect = function (destination) {
      window.ear = connect.call(this, new AnalyserNode(this.context));
      return connect.call(this, destination);
    };
  };
  const tab = await visit(t, "", { prepare: (context) => context.addInitScript(listen) });
  const loudness = () =>
    tab.page.evaluate(() => {
      const wave = new Float32Array(2048);
      window.ear?.getFloatTimeDomainData(wave);
      return Math.max(...wave) - Math.min(...wave);
    });
  await tab.startDemo();
  await tab.until(async () => (await loudness()) > 0.02);
  await tab.page.click("#sound-button");
  await tab.until(async () => (await loudness()) === 0);
});

test("full screen comes and goes", async (t) => {
  const tab = await visit(t);
  await tab.page.click("#full-button");
  await tab.page.waitForSelector("body.full");
  await tab.page.evaluate(() => document.exitFullscreen());
  await tab.until(async () => !(await tab.status()).wantsFullScreen);
});
