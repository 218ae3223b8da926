// A puzzle that is being worked on: its text, its undo history, and its copy in the browser's storage.

import { announce } from "./dom.js";

/** @import {Puzzle} from "./server.js" */

const PREFIX = "excover:";
const MOST_UNDONE = 200;
/** Changes from one control within this time are undone together. */
const PAUSE_MS = 700;

export const newId = () => `draft-${crypto.randomUUID()}`;

/** @returns {{id: string, puzzle: Puzzle, time: number}[]} The latest first. */
export function storedDrafts() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  const drafts = keys.map((key) => ({ id: key.slice(PREFIX.length), ...JSON.parse(localStorage[key]) }));
  return drafts.sort((a, b) => b.time - a.time);
}

/** @param {string} id */
export const forget = (id) => localStorage.removeItem(PREFIX + id);

export class Draft {
  /** @type {Puzzle[]} */ past = [];
  /** @type {Puzzle[]} */ future = [];
  /** Is told of each change, and of the control that made it. @type {(author?: object) => void} */
  onchange = () => {};
  /** @type {{author?: object, time: number}} */ #last = { time: 0 };
  /** Settles when the work that was queued so far is done. */
  edited = Promise.resolve();
  /** What this tab last saw in the storage. @type {string | null} */ #stored;

  /**
   * @param {string | null} id Without one, it gets one at its first change.
   * @param {Puzzle} puzzle
   */
  constructor(id, puzzle) {
    this.id = id;
    this.#stored = localStorage.getItem(PREFIX + id);
    // A text box has no other line ends, and places must agree with it.
    this.puzzle = { ...puzzle, text: puzzle.text.replace(/\r*\n|\r/g, "\n") };
  }

  /**
   * @param {Partial<Puzzle>} changes
   * @param {object} [author] A control that shows the change already.
   */
  change(changes, author) {
    const next = { ...this.puzzle, ...changes };
    if (JSON.stringify(next) === JSON.stringify(this.puzzle)) return;
    const goesOn = author && author === this.#last.author && Date.now() - this.#last.time < PAUSE_MS;
    if (!goesOn) this.past = [...this.past.slice(1 - MOST_UNDONE), this.puzzle];
    this.future = [];
    this.#become(next, author);
  }

  /**
   * Runs some work after all that was queued before. A stroke takes a request to become text, and
   * whatever reads or replaces the text must not overtake it.
   * @param {() => void | Promise<void>} work
   */
  queue(work) {
    this.edited = this.edited.then(work).catch(reportError);
  }

  /** The control that made the last change, if it said so. */
  get author() {
    return this.#last.author;
  }

  undo() {
    this.queue(() => this.#move(this.past, this.future));
  }

  redo() {
    this.queue(() => this.#move(this.future, this.past));
  }

  /** @type {(from: Puzzle[], to: Puzzle[]) => void} */
  #move(from, to) {
    const puzzle = from.pop();
    if (!puzzle) return;
    to.push(this.puzzle);
    this.#become(puzzle);
  }

  /** @type {(puzzle: Puzzle, author?: object) => void} */
  #become(puzzle, author) {
    const isEdit = puzzle.text !== this.puzzle.text || puzzle.name !== this.puzzle.name;
    this.puzzle = puzzle;
    this.#last = { author, time: Date.now() };
    if (this.id || isEdit) this.store();
    this.onchange(author);
  }

  store() {
    // If another tab has changed it, both versions are kept.
    if (!this.id || localStorage.getItem(PREFIX + this.id) !== this.#stored) this.id = newId();
    history.replaceState(null, "", `#${this.id}`);
    try {
      localStorage.setItem(PREFIX + this.id, JSON.stringify({ puzzle: this.puzzle, time: Date.now() }));
    } catch {
      announce("The browser has no room to keep this puzzle. Save it as a file before you leave.");
    }
    this.#stored = localStorage.getItem(PREFIX + this.id);
  }
}
