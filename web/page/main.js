// Puts the page together, and keeps the machine to its own pace whatever the display's.

import { Arrivals } from "./arrivals.js";
import { Display } from "./display.js";
import { find } from "./dom.js";
import { offerDownloads } from "./downloads.js";
import * as files from "./files.js";
import { Frame } from "./frame.js";
import { Gamepads } from "./gamepads.js";
import { Keyboard } from "./keyboard.js";
import { listenToKeys } from "./keys.js";
import { listenToFingers, listenToMouse } from "./pointer.js";
import { messageOf, Session } from "./session.js";
import { Speaker } from "./sound.js";
import { keepFiles } from "./storage.js";

/** @import { Host, Link, Status } from "./session.js" */

/** For how many milliseconds a machine that is running fast may keep the page waiting. */
const MAX_BURST = 14;
/** Time lost beyond this is given up, and not made good in a rush. */
const MAX_LAG = 100;

const canvas = find("canvas", HTMLCanvasElement);
const session = new Session(compile(), fail);
const display = new Display(canvas, session);
const speaker = new Speaker(session);
const frame = new Frame(session, speaker);
const gamepads = new Gamepads(session);
const keyboard = new Keyboard(find("#keyboard", HTMLElement), session);
const arrivals = new Arrivals(session);

/** When the next tick should come. */
let due = 0;
/** @type {Status | undefined} */
let followed;

/** It is compiled as it arrives, even from a host that does not know its type. */
async function compile() {
  const response = await fetch(new URL("orangery_bg.wasm", import.meta.url));
  if (!response.ok) throw new Error(`its module is missing (${response.status})`);
  const headers = { "Content-Type": "application/wasm" };
  const isTyped = response.headers.get("Content-Type") === headers["Content-Type"];
  return WebAssembly.compileStreaming(
    isTyped ? response : new Response(response.body, { headers }),
  );
}

/** @param {unknown} error */
function fail(error) {
  console.error(error);
  document.body.dataset.state = "failed";
  find("#cover p", HTMLElement).textContent = `Orangery cannot run here: ${messageOf(error)}`;
}

/**
 * What the address names, or else what the page's author has. After a reload, it is whatever was
 * opened since.
 * @returns {Promise<Link>}
 */
async function firstLink() {
  const query = new URLSearchParams(location.search);
  const authors = new URLSearchParams(find("meta[name=orangery]", HTMLMetaElement).content);
  for (const [key, value] of query.has("open") ? [] : authors) query.append(key, value);
  const link = await arrivals.follow(query);
  const file = history.state?.file;
  return typeof file === "string" && file !== link.file ? { file } : link;
}

/** @type {(host: Host, now: number) => void} */
function advance(host, now) {
  const started = performance.now();
  if (now - due > MAX_LAG) due = now;
  if (due <= now) {
    do {
      due += host.tick(started + MAX_BURST);
      speaker.play(host.sound());
    } while (due <= now && performance.now() < started + 2 * MAX_BURST);
    display.show(host);
  }
  host.work(started + (session.status?.isPlaying ? MAX_BURST / 2 : MAX_BURST));
}

/** Carries out what the player has asked of the page. Some of it is allowed only during an event. */
function follow() {
  const status = session.update();
  if (!status) return;
  frame.show(status);
  if (status.machine !== followed?.machine) keyboard.followMachine();
  if (status.file !== followed?.file) history.replaceState({ file: status.file }, "");
  followed = status;
  if (session.with((host) => host.takePasteRequest())) paste();
  // A gamepad cannot open the picker, and so browses among the files that are kept.
  const kind = navigator.userActivation.isActive && session.with((it) => it.takeFileRequest());
  if (kind) arrivals.pick(kind);
}

async function paste() {
  const text = await navigator.clipboard?.readText().catch(() => undefined);
  session.with((host) => host.paste(text));
}

/** @param {number} now */
function refresh(now) {
  requestAnimationFrame(refresh);
  if (document.hidden) return;
  gamepads.poll();
  session.with((host) => advance(host, now));
  follow();
}

function keep() {
  session.with((host) => {
    host.focusLost();
    host.keep();
  });
}

async function start() {
  await Promise.all([session.instantiate(), keepFiles((text) => session.warn(text))]);
  files.makeFolder(files.GAMES);
  offerDownloads();
  await session.start(await firstLink());
  // This takes the place of the hint about keys.
  if (frame.isTouched && session.status?.isPlaying)
    session.with((host) => host.confirm("Saves and cheats are in the menu, ☰"));

  listenToKeys(session, (key) => keyboard.has(key));
  listenToMouse(canvas, display, session);
  listenToFingers(canvas, display, session);
  find("#open-button", HTMLElement).addEventListener("click", () => arrivals.pick());
  for (const type of ["keydown", "pointerdown", "pointerup", "click"])
    addEventListener(type, follow);
  document.addEventListener("visibilitychange", () => document.hidden && keep());
  refresh(performance.now());
  document.body.dataset.state = "playing";
}

// For the browser's console, and for tests.
Object.assign(globalThis, {
  orangery: {
    /** @param {string} commands */
    execute: (commands) => session.with((host) => host.execute(commands)),
    session,
    files,
  },
});

start().catch(fail);
