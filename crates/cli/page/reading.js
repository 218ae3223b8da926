// What the server makes of a puzzle, before any question is asked.

import { LISTS, withNumbers } from "./flags.js";
import { fetchAll, post } from "./server.js";

/** @import {Facts, Fault, Puzzle, View} from "./server.js" */
/**
 * @typedef {object} Reading
 * @property {Puzzle} puzzle With its flags as the command takes them.
 * @property {number} puzzles How many its text holds.
 * @property {string[]} [names] Theirs, if they have any.
 * @property {View & Facts} [board]
 * @property {Fault} [fault]
 * @property {Fault[]} warnings
 */

/** @type {(typed: Puzzle, signal: AbortSignal) => Promise<Reading>} */
export async function readPuzzle(typed, signal) {
  const { flags, fault } = withNumbers(typed.flags);
  const plain = { ...typed, flags: { ...flags, force: undefined, forbid: undefined } };
  /** @type {Reading} */
  const reading = { puzzle: plain, puzzles: 1, warnings: [] };
  for await (const { puzzles, names, board, views, warning, fault } of post({ read: plain }, signal)) {
    reading.puzzles = puzzles ?? reading.puzzles;
    reading.names ??= names;
    reading.fault ??= fault;
    if (board && views) reading.board = { ...views[0], ...board };
    if (warning) reading.warnings.push(warning);
  }
  reading.fault ??= fault;
  for (const [flag, label] of Object.entries(LISTS)) {
    if (reading.fault || !flags[flag]) continue;
    const { picked, fault } = await fetchAll({ pick: { puzzle: plain, list: `${flags[flag]}` } }, signal);
    reading.fault = fault && { message: `${label}: ${fault.message}` };
    if (picked?.length) reading.puzzle = { ...plain, flags: { ...reading.puzzle.flags, [flag]: picked } };
  }
  return reading;
}
