// A puzzle that is being worked on: its changes, in order, each kept in the browser's storage.

import { announce } from "./dom.js";
import { History } from "./history.js";
import { newId, store, storedText } from "./storage.js";

/** @import {Versions} from "./history.js" */
/** @import {Puzzle} from "./server.js" */

const NO_ROOM =
  "The browser has no room to keep this puzzle. Save it as a file, or delete others in the gallery.";

export class Draft {
  /** Is told of each change. */
  onchange = () => {};
  /** Is told when queued work begins and ends. */
  onwork = () => {};
  /** The box that the last change was typed in, which so shows it already. @type {Element | undefined} */
  author;
  /** Settles when the work that was queued so far is done. */
  edited = Promise.resolve();
  queued = 0;
  /** What this tab last saw in the storage. @type {string | null} */ #stored;
  /** The text of the last fresh start, which is nobody's work. @type {string | undefined} */ #fresh;

  /**
   * @param {string | null} id Without one, it gets one at its first edit.
   * @param {Puzzle} puzzle
   * @param {Versions} [versions]
   */
  constructor(id, puzzle, versions) {
    this.id = id;
    this.#stored = id && storedText(id);
    this.puzzle = puzzle;
    this.history = new History(JSON.stringify(puzzle), versions);
  }

  /** @type {(changes: Partial<Puzzle>, author?: Element) => void} */
  change(changes, author) {
    const state = JSON.stringify({ ...this.puzzle, ...changes });
    if (state !== this.history.state) this.history.add(state, author);
    this.#follow(author);
  }

  /** Starts afresh under a new id, so that the puzzle so far stays in the gallery. @param {Partial<Puzzle>} changes */
  replace(changes) {
    if (this.puzzle.text !== this.#fresh && this.puzzle.text !== changes.text) this.id = null;
    this.#fresh = changes.text;
    this.change(changes);
  }

  /**
   * Runs some work after all that was queued before. A stroke takes a request to become text, and
   * whatever reads or replaces the text must not overtake it.
   * @param {() => void | Promise<void>} work
   */
  queue(work) {
    const count = (/** @type {number} */ more) => {
      this.queued += more;
      this.onwork();
    };
    count(1);
    this.edited = this.edited
      .then(work)
      .catch(reportError)
      .then(() => count(-1));
  }

  /** Goes to another version. @param {(history: History) => void} move */
  travel(move) {
    this.queue(() => {
      move(this.history);
      this.#follow();
    });
  }

  /** @param {Element} [author] */
  #follow(author) {
    const before = this.puzzle;
    this.author = author;
    if (this.history.state !== JSON.stringify(before)) {
      this.puzzle = JSON.parse(this.history.state);
      announce("");
    }
    if (this.id || this.puzzle.text !== before.text || this.puzzle.name !== before.name) this.store();
    this.onchange();
  }

  store() {
    // If another tab has changed it, both versions are kept.
    if (!this.id || storedText(this.id) !== this.#stored) this.id = newId();
    const record = { puzzle: this.puzzle, time: Date.now(), history: this.history.record };
    if (!store(this.id, record)) announce(NO_ROOM);
    this.#stored = storedText(this.id);
  }
}
