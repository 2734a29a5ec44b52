// Keeps the files in IndexedDB, and in step with those of other tabs.

import * as files from "./files.js";

const STORE = "files";
const KEPT = [files.DATA, files.GAMES, files.CACHE];

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const answerTo = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

function openDatabase() {
  const request = indexedDB.open("orangery", 1);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  return answerTo(request);
}

/**
 * Reads what was kept, and keeps every change from now on. A browser that refuses is no obstacle
 * to playing.
 * @param {(text: string) => void} warn
 */
export async function keepFiles(warn) {
  const storage = new Storage(warn);
  await storage.load().catch(() => undefined);
  files.watch((file) => storage.note(file));
}

class Storage {
  /** @type {IDBDatabase | undefined} */
  #database;
  #tabs = new BroadcastChannel("orangery-files");
  /** @type {Set<string>} */
  #changed = new Set();
  /** @type {Set<string>} Those that could not be kept. They go with their folder's next change. */
  #refused = new Set();
  #warn;

  /** @param {(text: string) => void} warn */
  constructor(warn) {
    this.#warn = warn;
    this.#tabs.onmessage = ({ data }) => this.#reread(data);
  }

  async load() {
    const database = await openDatabase();
    const store = database.transaction(STORE).objectStore(STORE);
    const [paths, entries] = await Promise.all([store.getAllKeys(), store.getAll()].map(answerTo));
    paths.forEach((path, index) => files.restore(path, entries[index]));
    // Only now, or a file that could not be read might be written over.
    this.#database = database;
  }

  /** @param {string} file */
  note(file) {
    if (!KEPT.some((folder) => files.isWithin(file, folder))) return;
    if (this.#changed.size === 0) queueMicrotask(() => this.#flush());
    this.#changed.add(file);
  }

  /**
   * The changes to a folder are kept all or none, since a slot may need the hard disk beside it,
   * and no folder's failure holds up another's.
   */
  #flush() {
    /** @type {Map<string, Set<string>>} */
    const batches = new Map();
    for (const file of this.#changed) {
      const folder = files.isWithin(file, files.GAMES) ? files.GAMES : files.parentOf(file);
      batches.set(folder, (batches.get(folder) ?? new Set()).add(file));
    }
    this.#changed.clear();
    for (const file of this.#refused) batches.get(files.parentOf(file))?.add(file);
    for (const [folder, batch] of batches) {
      this.#write(batch).then(
        () => {
          for (const file of batch) this.#refused.delete(file);
          this.#tabs.postMessage([...batch]);
        },
        (error) => this.#fail(folder, batch, error),
      );
    }
  }

  /** @param {Set<string>} batch */
  async #write(batch) {
    if (!this.#database) throw new Error("refused");
    const transaction = this.#database.transaction(STORE, "readwrite");
    const store = transaction.objectStore(STORE);
    try {
      for (const file of batch) {
        const entry = files.entry(file);
        if (entry) store.put(entry, file);
        else store.delete(file);
      }
    } catch (error) {
      transaction.abort();
      throw error;
    }
    // A page that is closing would not get as far as committing by itself.
    transaction.commit();
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
  }

  /** @type {(folder: string, batch: Set<string>, error: Error | null) => void} */
  #fail(folder, batch, error) {
    if (!files.isWithin(folder, files.DATA)) return;
    for (const file of batch) this.#refused.add(file);
    const cause =
      error?.name === "QuotaExceededError"
        ? "The browser's storage is full"
        : "The browser refuses to store anything";
    this.#warn(
      `${cause}, so what is saved now lasts only until this page is closed. ` +
        "Earlier saves are unharmed. To keep a game, export it from the menu",
    );
  }

  /** @param {string[]} paths */
  async #reread(paths) {
    const store = this.#database?.transaction(STORE).objectStore(STORE);
    if (!store) return;
    const before = paths.map(files.entry);
    const entries = await Promise.all(paths.map((path) => answerTo(store.get(path))));
    paths.forEach((path, index) => {
      const isUntouched = files.entry(path) === before[index] && !this.#refused.has(path);
      if (isUntouched) files.restore(path, entries[index]);
    });
  }
}
