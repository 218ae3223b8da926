// What the server says, and how it is asked. On the static site, workers stand in for it.

import { http } from "./http.js";

/** @typedef {Record<string, string | number | boolean | number[] | undefined>} Flags */
/** How its file was written. @typedef {{hasMark: boolean, hasReturns: boolean}} Saved */
/** @typedef {{name: string, family: string, text: string, flags: Flags, saved?: Saved, all?: boolean}} Puzzle */
/** @typedef {{name: string, family: string | null, text: string, hasMark: boolean, bytes?: string}} OpenedFile */
/** @typedef {{name: string, flags: string[], canGenerate: boolean, hasCosts: boolean, isMatrix: boolean}} Family */
/** @typedef {{name: string, family: string, text: string, title: string, about?: string}} Example */
/** @typedef {{families: Family[], gallery: Example[], file: OpenedFile | null}} Start */
/** @typedef {{message: string, cause?: string, from?: number, to?: number}} Fault */
/** @typedef {{name: string, cells: number[][]}} Piece */
/** @typedef {{pieces: number[], by: number[], out: boolean}} Move */
/** @typedef {{pieces?: Piece[], grid?: number[][] | string, level?: string, moves?: Move[]}} Data */
/**
 * @typedef {object} Solid
 * @property {number[][]} axes What a step along a row, a column and a layer is in space.
 * @property {{beyond: number[], normal: number[], corners: number[][]}[][]} shapes The faces of each kind of cell.
 * @property {number[][][]} pieces Each cell is its row, column, layer and kind.
 */
/** @typedef {{count: string, names: string[]}} Choice */
/** @typedef {{text: string, svg: string | null, data: Data | null, colours: string[], solid?: Solid}} View */
/** @typedef {{title: string | null, hasCosts: boolean, seeksGreatest: boolean, comesApart: boolean}} Facts */
/** @typedef {{kind: string, limit?: number, seed?: number, size?: number, answer?: string, format?: string, by?: string, of?: Question}} Question */
/** @typedef {Record<string, string[] | undefined>} Table Each key of a TOML table, with its values as text. */
/** @typedef {string | number | (string | number)[]} Value */
/** @typedef {{kind: "set" | "add" | "remove", table?: number, values?: [string, Value | undefined][]}} Edit */
/** @typedef {{label: string, hasCopies: boolean, forms: [number, number, number][][]}} Stamp */
/** @typedef {{clues: string[], digits: string[], box: number[], takesNumbers: boolean}} Sheet */
/** @typedef {{fraction: number, solutions: string, secondsLeft: number | null, best: string | null, bound: string | null}} Progress */
/** @typedef {{options: number[] | null, cost: string | null, bound: string | null, shortfall?: {short: string, least: string | null}}} Found */
/**
 * @typedef {object} Request The core's `Request`, with one of these.
 * @property {{puzzle: Puzzle, question: Question}} [ask]
 * @property {{family: string, size?: number, diagonal: boolean, seed: number}} [generate]
 * @property {Puzzle} [read]
 * @property {{text: string, edit?: Edit}} [edit]
 * @property {string} [stamps]
 * @property {{puzzle: Puzzle, clues: [number, string][]}} [fill]
 * @property {{puzzle: Puzzle, list: string}} [pick]
 */
/**
 * @typedef {object} Line One of the core's `Event`s. An answer has `views` too.
 * @property {View[]} [views]
 * @property {Fault} [fault]
 * @property {Fault} [warning]
 * @property {string} [note]
 * @property {OpenedFile} [file]
 * @property {number} [puzzles]
 * @property {string[]} [names]
 * @property {Table[] | null} [tables]
 * @property {Stamp[]} [stamps]
 * @property {Sheet | null} [sheet]
 * @property {number[]} [picked]
 * @property {Facts} [board]
 * @property {Progress} [progress]
 * @property {Found} [solution]
 * @property {number[][]} [uniqueness]
 * @property {{text: string}} [reason]
 * @property {{right: boolean}} [verdict]
 * @property {{choices: Choice[]}} [choices]
 * @property {string} [stl]
 * @property {string} [count]
 * @property {string} [text]
 */
/**
 * @typedef {object} Backend What answers the page.
 * @property {boolean} isPublic Whether others can open the page's address.
 * @property {() => Promise<Start>} start
 * @property {(body: string | File, signal?: AbortSignal, stop?: AbortSignal) => AsyncGenerator<string>} send
 * Gives the response in pieces, and may then throw. The user is told of that unless the line `done` has come.
 */

/** Of a request: the longest text, and room for its escapes in JSON. */
export const MOST_BYTES = 8 << 20;
const TOO_LARGE = "This is larger than the page can take. The command reads up to 1 GiB.";

let backend = http;

/** Has another backend stand in for the server. @param {Backend} other */
export function connect(other) {
  backend = other;
}

export const isPublic = () => backend.isPublic;
export const start = () => backend.start();

/**
 * The lines of a response. One that is not whole ends with a `fault`. After an abort there are no more.
 * @param {Request | File} request
 * @param {AbortSignal} [signal]
 * @param {AbortSignal} [stop] Ends the search, but lets it say what it has found.
 * @returns {AsyncGenerator<Line>}
 */
export async function* post(request, signal, stop) {
  let isDone = false;
  try {
    const body = request instanceof File ? request : JSON.stringify(request);
    const size = body instanceof File ? body.size : new TextEncoder().encode(body).length;
    if (size > MOST_BYTES) throw new Error(TOO_LARGE);
    let rest = "";
    for await (const piece of backend.send(body, signal, stop)) {
      const texts = piece.split("\n");
      texts[0] = rest + texts[0];
      rest = texts.pop() ?? "";
      for (const text of texts) {
        /** @type {Line} */
        const line = JSON.parse(text);
        if (signal?.aborted) return;
        isDone = "done" in line;
        if (!isDone) yield line;
      }
    }
  } catch (error) {
    if (!isDone && !signal?.aborted) yield { fault: { message: /** @type {Error} */ (error).message } };
  }
}

/** The lines of a short response as one. @type {(request: Request, signal?: AbortSignal) => Promise<Line>} */
export async function fetchAll(request, signal) {
  const all = {};
  for await (const line of post(request, signal)) Object.assign(all, line);
  return all;
}
