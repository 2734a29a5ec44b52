// The files that the module reads and writes. It cannot wait for an answer, so they are all in
// memory, and `storage.js` follows their changes. Paths start at the root and hold no `.` or `..`.

/** @typedef {{ bytes: Uint8Array<ArrayBuffer>, modified: number }} Entry */

/** What the user has opened. */
export const GAMES = "/games";
/** Slots, settings, edits, disk writes and ROMs. */
export const DATA = "/data";
/** What can be made again. */
export const CACHE = "/cache";
/** What a link has brought besides its game, which is not kept. */
export const VISIT = "/visit";
export const DOWNLOADS = "/downloads";

/** @type {Map<string, Entry>} */
const entries = new Map();
/** @type {Map<string, Set<string>>} The names in each folder. */
const folders = new Map([["/", new Set()]]);
/** @type {((file: string) => void)[]} */
const watchers = [];

/** @param {string} path */
export const parentOf = (path) => path.slice(0, path.lastIndexOf("/")) || "/";
/** @param {string} path */
export const nameOf = (path) => path.slice(path.lastIndexOf("/") + 1);
/** @type {(path: string, folder: string) => boolean} */
export const isWithin = (path, folder) => path === folder || path.startsWith(`${folder}/`);

/** @param {string} file */
export const entry = (file) => entries.get(file);
/** @param {string} file */
export const read = (file) => entries.get(file)?.bytes;
/** @param {string} file */
export const size = (file) => entries.get(file)?.bytes.length;
/** @param {string} file */
export const modified = (file) => entries.get(file)?.modified;
/** @param {string} path */
export const isFolder = (path) => folders.has(path);

/** @param {string} folder */
export function list(folder) {
  const names = folders.get(folder);
  return names && [...names];
}

/**
 * The file itself, or all those in the folder.
 * @param {string} path
 * @returns {[string, Entry][]}
 */
export function within(path) {
  const own = entries.get(path);
  return own ? [[path, own]] : (list(path) ?? []).flatMap((name) => within(`${path}/${name}`));
}

/** @param {string} folder */
export function makeFolder(folder) {
  if (folders.has(folder)) return;
  folders.set(folder, new Set());
  link(folder);
}

/** @param {string} path */
function link(path) {
  makeFolder(parentOf(path));
  folders.get(parentOf(path))?.add(nameOf(path));
}

/**
 * Changes a file without telling the watchers.
 * @param {string} file
 * @param {Entry | undefined} entry
 */
export function restore(file, entry) {
  if (entry) {
    entries.set(file, entry);
    link(file);
  } else if (entries.delete(file)) {
    folders.get(parentOf(file))?.delete(nameOf(file));
  }
}

/** @type {typeof restore} */
export function put(file, entry) {
  restore(file, entry);
  for (const watcher of watchers) watcher(file);
}

/**
 * @param {string} file
 * @param {Uint8Array} bytes They are copied, as they may lie in the module's memory.
 */
export function write(file, bytes) {
  put(file, { bytes: bytes.slice(), modified: Date.now() });
}

/** @type {(from: string, to: string) => boolean} */
export function rename(from, to) {
  const moved = entries.get(from);
  if (!moved) return false;
  remove(from);
  put(to, moved);
  return true;
}

/** @param {string} file */
export function remove(file) {
  if (!entries.has(file)) return false;
  put(file, undefined);
  return true;
}

/** @param {string} path A file, or a folder with all that is in it. */
export function removeAll(path) {
  for (const name of list(path) ?? []) removeAll(`${path}/${name}`);
  remove(path);
  folders.delete(path);
  folders.get(parentOf(path))?.delete(nameOf(path));
}

/** @param {(file: string) => void} watcher */
export function watch(watcher) {
  watchers.push(watcher);
}
