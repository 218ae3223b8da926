// The puzzles that the browser keeps.

/** @import {Versions} from "./history.js" */
/** @import {Puzzle} from "./server.js" */
/** @typedef {{puzzle: Puzzle, time: number, history?: Versions}} Stored */

const PREFIX = "excover:";
/** A browser that is set to keep nothing for a site refuses even a look. */
const storage = (() => {
  try {
    return localStorage;
  } catch {
    return null;
  }
})();
/** Those for which it has no room. They last as long as the page. @type {Map<string, string>} */
const homeless = new Map();

// A page that comes over plain HTTP has no `crypto.randomUUID`.
export const newId = () => `draft-${crypto.getRandomValues(new BigUint64Array(1))[0].toString(16)}`;
export const isAllStored = () => homeless.size === 0;

/** @param {string} id */
export const storedText = (id) => homeless.get(id) ?? storage?.getItem(PREFIX + id) ?? null;

/** @type {(id: string) => Stored | null} */
export const stored = (id) => JSON.parse(storedText(id) ?? "null");

/** @returns {(Stored & {id: string})[]} The latest first. */
export function allStored() {
  const keys = Object.keys(storage ?? {}).filter((key) => key.startsWith(PREFIX));
  const ids = new Set([...keys.map((key) => key.slice(PREFIX.length)), ...homeless.keys()]);
  const all = [...ids].map((id) => ({ id, .../** @type {Stored} */ (stored(id)) }));
  return all.sort((a, b) => b.time - a.time);
}

/** Whether there was room. If not, what the browser had stays as it was. @type {(id: string, record: Stored) => boolean} */
export function store(id, record) {
  const text = JSON.stringify(record);
  try {
    localStorage.setItem(PREFIX + id, text);
    homeless.delete(id);
  } catch {
    homeless.set(id, text);
  }
  return !homeless.has(id);
}

/** @param {string} id */
export function forget(id) {
  homeless.delete(id);
  storage?.removeItem(PREFIX + id);
}
