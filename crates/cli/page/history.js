// Every version that a puzzle has had. They form a tree, so a change after Undo loses nothing.

/** @typedef {[at: number, removed: string, added: string]} Patch */
/** How a version came from its parent. @typedef {[parent: number, time: number, ...patch: Patch]} Step */
/** Version 0 is the first, and `steps[0]` leads to version 1. @typedef {{steps: Step[], version: number, undone: number[]}} Versions */

/** @type {(before: string, after: string) => Patch} */
export function difference(before, after) {
  const most = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < most && before[start] === after[start]) start += 1;
  while (start + end < most && before.at(-1 - end) === after.at(-1 - end)) end += 1;
  return [start, before.slice(start, before.length - end), after.slice(start, after.length - end)];
}

/** @type {(text: string, at: number, old: string, fresh: string) => string} */
const spliced = (text, at, old, fresh) => text.slice(0, at) + fresh + text.slice(at + old.length);

export class History {
  /** Who made the last step, if it was a keystroke. @type {object | undefined} */
  #typist;

  /**
   * @param {string} state That of the current version.
   * @param {Versions} record
   */
  constructor(state, record = { steps: [], version: 0, undone: [] }) {
    this.state = state;
    this.record = record;
  }

  /**
   * Keystrokes that only add, or only remove, at one place are one step.
   * @param {string} state
   * @param {object} [author]
   */
  add(state, author) {
    const { steps, version } = this.record;
    const patch = difference(this.state, state);
    const isKey = patch[1].length + patch[2].length === 1;
    const joined = isKey && author && author === this.#typist && this.#joined(state);
    if (joined) steps[version - 1] = [steps[version - 1][0], Date.now(), ...joined];
    else this.record.version = steps.push([version, Date.now(), ...patch]);
    this.record.undone = [];
    this.state = state;
    this.#typist = isKey ? author : undefined;
  }

  /** @param {string} state */
  #joined(state) {
    const [, , at, removed, added] = this.record.steps[this.record.version - 1];
    const both = difference(spliced(this.state, at, added, removed), state);
    const grows = (/** @type {string} */ now, /** @type {string} */ before) => now.length > before.length;
    return (!both[1] && !removed && grows(both[2], added)) || (!both[2] && !added && grows(both[1], removed))
      ? both
      : null;
  }

  undo() {
    const { steps, version, undone } = this.record;
    if (!version) return;
    undone.push(version);
    this.#walk(steps[version - 1][0]);
  }

  redo() {
    const version = this.record.undone.pop();
    if (version) this.#walk(version);
  }

  /** @param {number} version */
  go(version) {
    this.record.undone = [];
    this.#walk(version);
  }

  /** Up to the ancestor that both share, and down again. @param {number} target */
  #walk(target) {
    const { steps } = this.record;
    /** @type {Step[]} */
    const down = [];
    for (let [from, to] = [this.record.version, target]; from !== to; ) {
      const step = steps[Math.max(from, to) - 1];
      if (from > to) [from, this.state] = [step[0], spliced(this.state, step[2], step[4], step[3])];
      else {
        down.push(step);
        to = step[0];
      }
    }
    for (const [, , ...patch] of down.reverse()) this.state = spliced(this.state, ...patch);
    this.record.version = target;
    this.#typist = undefined;
  }
}
