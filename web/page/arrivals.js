// The ways in which a file arrives: by dropping, by the picker, or by a link.

import { find } from "./dom.js";
import * as files from "./files.js";
import { isTrap, messageOf } from "./session.js";

/** @import { Link, Session } from "./session.js" */
/**
 * A file or a folder. The path of each part starts with its name.
 * @typedef {{ name: string, parts: Map<string, Uint8Array<ArrayBuffer>> }} Arrival
 */
/** @typedef {readonly [string, File]} Part */

const MEGABYTE = 2 ** 20;
const SIGNATURE_LENGTH = 12;
const MAX_FILES = 10_000;
/** Every kept game is read at the start, so beyond this total the oldest are deleted. */
const MAX_GAMES_SIZE = 128 * MEGABYTE;
/** These go with a game that arrives beside them. */
const COMPANION = /^\._|\.(pok|key)$/i;

/** @param {string} name It must name one thing in one folder. */
const safe = (name) => name.replaceAll("/", "_").replace(/^\.{0,2}$/, "game");

/** @type {(name: string, limit: number) => Error} */
const tooLarge = (name, limit) =>
  new Error(`${name}: it is larger than the limit of ${limit / MEGABYTE} MB`);

export class Arrivals {
  #session;
  #picker = find("#picker", HTMLInputElement);
  /** @type {string | undefined} */
  #wanted;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.#picker.addEventListener("change", () => {
      const picked = [...(this.#picker.files ?? [])];
      const paths = picked.map((file) => /** @type {const} */ ([file.webkitRelativePath, file]));
      const folder = picked[0]?.webkitRelativePath.split("/")[0];
      const coming = folder
        ? [this.#readFolder(folder, paths)]
        : picked.map((it) => this.#readFile(it));
      this.#take(coming, this.#wanted);
      this.#picker.value = "";
    });
    addEventListener("dragover", (event) => {
      event.preventDefault();
      document.body.classList.add("dropping");
    });
    addEventListener("dragleave", () => document.body.classList.remove("dropping"));
    addEventListener("drop", (event) => {
      event.preventDefault();
      document.body.classList.remove("dropping");
      this.#take([...(event.dataTransfer?.items ?? [])].flatMap((item) => this.#readItem(item)));
    });
  }

  /** @param {string} [wanted] What the menu has asked for: a `file`, a `rom` or a `folder`. */
  pick(wanted) {
    this.#wanted = wanted;
    this.#picker.webkitdirectory = wanted === "folder";
    this.#picker.click();
  }

  /**
   * Fetches what the page's address names. What cannot be had is left out, with a warning.
   * @param {URLSearchParams} query
   * @returns {Promise<Link>}
   */
  async follow(query) {
    const session = this.#session;
    const builtIn = query.getAll("open").find(session.library.isBuiltIn);
    const fetchAll = (/** @type {string} */ key) =>
      this.#settle(query.getAll(key).flatMap((url) => (url === builtIn ? [] : this.#fetch(url))));
    const [games, roms] = await Promise.all([fetchAll("open"), fetchAll("rom")]);
    for (const rom of roms) place(rom, files.VISIT);
    for (const { name } of roms.filter(({ name }) => !COMPANION.test(name))) {
      try {
        session.library.addRoms(`${files.VISIT}/${name}`, `${files.VISIT}/roms`);
      } catch (error) {
        if (isTrap(error)) await session.instantiate();
        session.warn(`${isTrap(error) ? `${name}: ` : ""}${messageOf(error)}`);
      }
    }
    for (const game of games) place(game, files.GAMES);
    forgetOldGames(games);
    const file = builtIn ?? games[0]?.name;
    if (query.has("open") && !file) return { file: "demo" };
    return {
      file,
      model: query.get("model") ?? undefined,
      start: query.get("start") ?? undefined,
      cheats: query.getAll("cheat"),
      switches: query.getAll("set"),
    };
  }

  /** @param {Promise<Arrival>[]} coming */
  async #settle(coming) {
    return (await Promise.allSettled(coming)).flatMap((outcome) => {
      if (outcome.status === "fulfilled") return outcome.value;
      this.#session.warn(messageOf(outcome.reason));
      return [];
    });
  }

  /**
   * ROMs are kept. Of the other files, the first by name is opened, with the rest beside it.
   * @param {Promise<Arrival>[]} coming
   * @param {string} [wanted]
   */
  async #take(coming, wanted) {
    const session = this.#session;
    const arrivals = await this.#settle(coming);
    arrivals.sort((a, b) => a.name.localeCompare(b.name));
    const namesakes = new Map(
      arrivals.map((it) => [it, files.within(`${files.GAMES}/${it.name}`)]),
    );
    for (const arrival of arrivals) place(arrival, files.GAMES);
    const mains = arrivals.filter(({ name }) => !COMPANION.test(name));
    const areRoms = wanted === "rom" || session.status?.waitsForRom;
    const games = areRoms ? [] : mains.filter(({ name }) => this.#isReadable(name));
    const others = mains.filter((it) => !games.includes(it));
    const roms = areRoms ? others : others.filter(({ name }) => this.#holdsRoms(name));
    for (const { name } of roms) session.with((host) => host.keepRom(name), name);

    const name = (games[0] ?? (roms.length ? undefined : (others[0] ?? arrivals[0])))?.name;
    if (name) session.with((host) => (wanted ? host.picked(name) : host.dropped(name)), name);
    for (const other of others) {
      files.removeAll(`${files.GAMES}/${other.name}`);
      for (const [file, entry] of namesakes.get(other) ?? []) files.put(file, entry);
    }
    forgetOldGames(arrivals);
  }

  /** @param {string} name */
  #isReadable(name) {
    return this.#session.with(() => this.#session.library.isReadable(name), name);
  }

  /** @param {string} name */
  #holdsRoms(name) {
    const add = () => this.#session.library.addRoms(name, `${files.DATA}/roms`);
    try {
      return this.#session.with(add, name);
    } catch {
      return false;
    }
  }

  /** @param {DataTransferItem} item It can be asked only during its event. */
  #readItem(item) {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) return this.#readFolder(entry.name, filesIn(entry, entry.name));
    return file ? this.#readFile(file) : [];
  }

  /**
   * @param {File} file
   * @returns {Promise<Arrival>}
   */
  async #readFile(file) {
    const name = safe(file.name);
    const bytesOf = async (/** @type {Blob} */ blob) =>
      new Uint8Array(await blob.arrayBuffer().catch(() => unreadable(name)));
    const limit = this.#session.library.sizeLimit(await bytesOf(file.slice(0, SIGNATURE_LENGTH)));
    if (file.size > limit) throw tooLarge(name, limit);
    return { name, parts: new Map([[name, await bytesOf(file)]]) };
  }

  /**
   * @param {string} name
   * @param {AsyncIterable<Part> | Iterable<Part>} contents
   * @returns {Promise<Arrival>}
   */
  async #readFolder(name, contents) {
    const parts = new Map();
    const limit = this.#session.library.sizeLimit(new Uint8Array());
    let total = 0;
    for await (const [path, file] of contents) {
      if ((total += file.size) > limit) throw tooLarge(name, limit);
      if (parts.size === MAX_FILES) throw new Error(`${name}: it holds over ${MAX_FILES} files`);
      parts.set(path, new Uint8Array(await file.arrayBuffer().catch(() => unreadable(path))));
    }
    if (parts.size === 0) throw new Error(`${name}: the folder is empty`);
    return { name, parts };
  }

  /**
   * @param {string} address
   * @returns {Promise<Arrival>}
   */
  async #fetch(address) {
    const url = URL.canParse(address, location.href) && new URL(address, location.href);
    if (!url || !/^https?:$/.test(url.protocol)) throw new Error(`${address}: not a web address`);
    const name = safe(decoded(files.nameOf(url.pathname)));
    const failure = () => {
      const other = url.origin === location.origin ? "" : ", or does not share it with other sites";
      throw new Error(`${name}: ${url.host} did not send it${other}`);
    };
    const response = await fetch(url, { referrerPolicy: "no-referrer" }).catch(failure);
    if (!response.ok) throw new Error(`${name}: ${url.host} answered ${response.status}`);
    const [reader, chunks] = [response.body?.getReader(), /** @type {BlobPart[]} */ ([])];
    const signature = new Uint8Array(SIGNATURE_LENGTH);
    let [length, limit] = [0, Infinity];
    for (let chunk; (chunk = (await reader?.read().catch(failure))?.value);) {
      if (length < SIGNATURE_LENGTH) {
        signature.set(chunk.subarray(0, SIGNATURE_LENGTH - length), length);
        limit = this.#session.library.sizeLimit(signature);
      }
      chunks.push(chunk);
      if ((length += chunk.length) <= limit) continue;
      await reader?.cancel();
      throw tooLarge(name, limit);
    }
    return this.#readFile(new File(chunks, name));
  }
}

/** @type {(name: string) => never} */
function unreadable(name) {
  throw new Error(`${name}: the browser could not read it`);
}

/** @param {string} part Of an address. */
function decoded(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

/**
 * @param {FileSystemEntry} entry
 * @param {string} path
 * @returns {AsyncGenerator<Part>}
 */
async function* filesIn(entry, path) {
  if (entry.isFile) {
    const file = /** @type {FileSystemFileEntry} */ (entry);
    return yield [path, await new Promise((resolve, reject) => file.file(resolve, reject))];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (some.length === 0) return;
    for (const inner of some) yield* filesIn(inner, `${path}/${safe(inner.name)}`);
  }
}

/** @type {(arrival: Arrival, folder: string) => void} */
function place({ name, parts }, folder) {
  files.removeAll(`${folder}/${name}`);
  for (const [path, bytes] of parts)
    files.put(`${folder}/${path}`, { bytes, modified: Date.now() });
}

/**
 * Deletes the oldest games if there are too many. Their saves stay,
 * and are found again when the same game arrives.
 * @param {Arrival[]} spared
 */
function forgetOldGames(spared) {
  const games = (files.list(files.GAMES) ?? []).map((name) => {
    const entries = files.within(`${files.GAMES}/${name}`).map(([, entry]) => entry);
    const size = entries.reduce((sum, { bytes }) => sum + bytes.length, 0);
    return { name, size, modified: entries[0]?.modified ?? 0 };
  });
  let total = 0;
  for (const { name, size } of games.sort((a, b) => b.modified - a.modified)) {
    if ((total += size) > MAX_GAMES_SIZE && !spared.some((it) => it.name === name)) {
      files.removeAll(`${files.GAMES}/${name}`);
    }
  }
}
