// What the server says, and how it is asked.

/** @typedef {Record<string, string | number | boolean | number[] | undefined>} Flags */
/** @typedef {{name: string, family: string, text: string, flags: Flags}} Puzzle */
/** @typedef {{name: string, family: string | null, text: string}} OpenedFile */
/** @typedef {{name: string, flags: string[], canGenerate: boolean}} Family */
/** @typedef {{name: string, family: string, text: string, title: string, about?: string}} Example */
/** @typedef {{families: Family[], gallery: Example[], file: OpenedFile | null}} Start */
/** @typedef {{message: string, from?: number, to?: number}} Fault */
/** @typedef {{name: string, cells: number[][]}} Piece */
/** @typedef {{pieces?: Piece[], grid?: number[][], box?: number[]}} Data */
/** @typedef {{text: string, svg: string | null, data: Data | null, colours: string[]}} View */
/** @typedef {View & {title: string | null, hasCosts: boolean}} Board */
/** @typedef {{kind: string, limit?: number, seed?: number, size?: number, answer?: string, format?: string}} Question */
/** @typedef {Record<string, string[] | undefined>} Table Each key of a TOML table, with its values as text. */
/** @typedef {string | number | (string | number)[]} Value */
/** @typedef {{kind: "set" | "add" | "remove", table?: number, values?: [string, Value | undefined][]}} Edit */
/**
 * @typedef {object} Request The core's `Request`, with one of these.
 * @property {{puzzle: Puzzle, question: Question}} [ask]
 * @property {{family: string, size?: number, diagonal: boolean, seed: number}} [generate]
 * @property {Puzzle} [read]
 * @property {{text: string, edit?: Edit}} [edit]
 */
/**
 * @typedef {object} Line One of the core's `Event`s. An answer has `views` too.
 * @property {View[]} [views]
 * @property {Fault} [fault]
 * @property {Fault} [warning]
 * @property {string} [note]
 * @property {OpenedFile} [file]
 * @property {number} [puzzles]
 * @property {Table[] | null} [tables]
 * @property {{title: string | null, hasCosts: boolean}} [board]
 * @property {{fraction: number, text: string}} [progress]
 * @property {{cost: string | null}} [solution]
 * @property {number[][]} [uniqueness]
 * @property {{text: string}} [reason]
 * @property {{right: boolean}} [verdict]
 * @property {string} [count]
 * @property {string} [text]
 */

const GONE =
  "excover studio does not answer. Start it again and open its new address; your drawings are kept.";
const TOO_LARGE = "This is larger than the page can take. The command reads up to 1 GiB.";

/** @returns {Promise<Start>} */
export const start = async () => (await fetch("start")).json();

/**
 * The lines of a response. One that is not whole ends with a `fault`. After an abort there are no more.
 * @param {Request | File} request
 * @param {AbortSignal} [signal]
 * @returns {AsyncGenerator<Line>}
 */
export async function* post(request, signal) {
  let message = GONE;
  try {
    const [path, body] =
      request instanceof File
        ? [`open/${encodeURIComponent(request.name)}`, request]
        : ["request", JSON.stringify(request)];
    const response = await fetch(path, { method: "POST", body, signal });
    if (response.ok && response.body) {
      const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
      let rest = "";
      for (let part = await reader.read(); !part.done; part = await reader.read()) {
        const texts = part.value.split("\n");
        texts[0] = rest + texts[0];
        rest = texts.pop() ?? "";
        for (const text of texts) {
          /** @type {Line} */
          const line = JSON.parse(text);
          if (signal?.aborted || "done" in line) return;
          yield line;
        }
      }
    } else message = response.status === 413 ? TOO_LARGE : await response.text();
  } catch {
    // The message says all that the user can do about it.
  }
  if (!signal?.aborted) yield { fault: { message } };
}
