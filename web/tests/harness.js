// Chromium, a server on loopback for the built page, and the desktop's program to compare it with.

import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, before } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { serve } from "../serve.js";

export const project = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const DEMO = readFileSync(project("tapes/demo.tap"));
/** Where the demo keeps things. */
export const [LIVES, GARDENER_X, GARDENER_Y, LOSE_LIFE] = [32774, 32776, 32777, 32789];
export const PHONE = { viewport: { width: 390, height: 740 }, hasTouch: true, isMobile: true };

const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

/** Holds the page, and whatever a test puts beside it. */
export const folder = mkdtempSync(join(tmpdir(), "orangery-"));
export let site;
let browser;

export async function startBrowser() {
  const places = process.env.PATH.split(delimiter).map((it) => join(it, "chromium"));
  const executablePath = places.find(existsSync);
  if (!executablePath) throw new Error("chromium is not on PATH");
  cpSync(project("target/site"), folder, { recursive: true });
  site = await serve(folder, 0);
  browser = await chromium.launch({ executablePath, args: FLAGS });
}

export async function stopBrowser() {
  await browser?.close();
  site?.server.close();
  rmSync(folder, { recursive: true });
}

export function useBrowser() {
  before(startBrowser);
  after(stopBrowser);
}

export const publish = (name, bytes) => writeFileSync(join(folder, name), bytes);

/** What `orangery run` prints. It runs in `folder`, and sees none of the user's files. */
export function desktop(...words) {
  const program = process.env.ORANGERY_PROGRAM ?? project("target/debug/orangery");
  const options = { cwd: folder, env: { HOME: folder }, encoding: "utf8" };
  return execFileSync(program, ["run", ...words], options);
}

/** A browser that has never seen the page. A test fails if the page throws. */
export async function visit(test, query = "", { prepare, ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 960, height: 720 }, ...options });
  context.setDefaultTimeout(120_000);
  const errors = [];
  context.on("weberror", (error) => errors.push(error.error()));
  test.after(async () => {
    await context.close();
    if (errors.length) throw errors[0];
  });
  await prepare?.(context);
  return new Tab(await context.newPage()).go(query);
}

export class Tab {
  constructor(page) {
    this.page = page;
  }

  async go(query) {
    await this.page.goto(site.url + query);
    return this.#started();
  }

  async reload() {
    await this.page.reload();
    return this.#started();
  }

  async #started() {
    await this.page.waitForSelector("[data-state=playing]");
    return this;
  }

  execute(commands) {
    return this.page.evaluate((commands) => orangery.execute(commands), commands);
  }

  async peek(address) {
    return Number(await this.execute(`peek ${address}`));
  }

  status() {
    return this.page.evaluate(() => orangery.session.status);
  }

  async until(condition) {
    const deadline = Date.now() + 120_000;
    while (!(await condition())) {
      if (Date.now() > deadline) throw new Error(`never came to pass: ${condition}`);
      await this.refreshes(1);
    }
  }

  refreshes(count) {
    return this.page.evaluate(async (count) => {
      while (count--) await new Promise(requestAnimationFrame);
    }, count);
  }

  /** Waits for a notice, and forgets all so far. */
  async told(words) {
    const notice = this.page.locator("#notices p", { hasText: words }).last();
    const text = await notice.textContent();
    await this.page.evaluate(() => document.querySelector("#notices").replaceChildren());
    return text;
  }

  shows(words) {
    return this.until(async () => (await this.execute("text"))?.includes(words));
  }

  /** From the demo's title to its first room. */
  async startDemo(press = () => this.page.keyboard.press("Enter")) {
    await this.shows("ENTER to play");
    await press();
    await this.shows("The Orange Walk");
    await this.until(async () => (await this.peek(GARDENER_Y)) > 0);
  }

  async drop(files) {
    const listed = Object.entries(files).map(([name, it]) => [name, it.toString("base64")]);
    await this.page.evaluate((files) => {
      const dataTransfer = new DataTransfer();
      for (const [name, text] of files) {
        dataTransfer.items.add(
          new File([Uint8Array.from(atob(text), (it) => it.charCodeAt(0))], name),
        );
      }
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, listed);
  }

  async picker(cause) {
    const opened = this.page.waitForEvent("filechooser");
    // The browser takes a moment to start watching for it.
    await this.refreshes(2);
    await cause();
    return opened;
  }

  async download(cause) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), cause()]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }

  /** Waits for all that has been written to reach the browser's storage. */
  stored() {
    return this.page.evaluate(async () => {
      const answer = (it) => new Promise((resolve) => (it.onsuccess = () => resolve(it.result)));
      const database = await answer(indexedDB.open("orangery"));
      return answer(database.transaction("files").objectStore("files").getAllKeys());
    });
  }

  /** Puts fingers at these fractions of elements' sizes, and lifts those that are not listed. */
  async touch(...fingers) {
    this.devTools ??= await this.page.context().newCDPSession(this.page);
    const place = async ([selector, across = 0.5, down = 0.5], id) => {
      const { x, y, width, height } = await this.page.locator(selector).boundingBox();
      return { id, x: x + across * width, y: y + down * height };
    };
    const touchPoints = await Promise.all(fingers.map(place));
    const type = fingers.length ? "touchStart" : "touchEnd";
    await this.devTools.send("Input.dispatchTouchEvent", { type, touchPoints });
  }

  /** How often each colour is on the canvas. */
  colours() {
    return this.page.evaluate(() => {
      const canvas = document.querySelector("canvas");
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      const counts = new Map();
      for (const it of new Uint32Array(data.buffer)) counts.set(it, (counts.get(it) ?? 0) + 1);
      const name = (it) => [0, 8, 16].map((by) => (it >> by) & 255).join();
      return Object.fromEntries([...counts].map(([it, count]) => [name(it), count]));
    });
  }
}
