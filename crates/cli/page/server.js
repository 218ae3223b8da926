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
/** @typedef {{svg: string | null, data: Data, title: string | null, hasCosts: boolean}} Board */
/** @typedef {{text: string, svg: string | null, data: Data, colours: string[], cost: string | null}} Solution */
/** @typedef {{kind: string, limit?: number, seed?: number, size?: number, answer?: string, format?: string}} Question */
/**
 * @typedef {object} Line One line of a response, with one of these.
 * @property {Fault} [fault]
 * @property {Fault} [warning]
 * @property {string} [note]
 * @property {OpenedFile} [file]
 * @property {number} [puzzles]
 * @property {Board} [board]
 * @property {{fraction: number, text: string}} [progress]
 * @property {Solution} [solution]
 * @property {{reason: string, svg: string | null}} [why]
 * @property {{text: string, svg: string | null}} [frequencies]
 * @property {string} [count]
 * @property {string} [text]
 * @property {true} [done]
 */

const GONE =
  "excover studio does not answer. Start it again and open its new address; your drawings are kept.";
const TOO_LARGE = "This is larger than the page can take. The command reads up to 1 GiB.";

/** @returns {Promise<Start>} */
export const start = async () => (await fetch("start")).json();

/**
 * The lines of a response, which end with `done` or a `fault`. After an abort there are no more.
 * @param {string} path
 * @param {Blob | Puzzle & {question?: Question}} request
 * @param {AbortSignal} [signal]
 * @returns {AsyncGenerator<Line>}
 */
export async function* post(path, request, signal) {
  let message = GONE;
  try {
    const body = request instanceof Blob ? request : JSON.stringify(request);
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
          if (signal?.aborted) return;
          yield line;
          if (line.done) return;
        }
      }
    } else message = response.status === 413 ? TOO_LARGE : await response.text();
  } catch {
    // The message says all that the user can do about it.
  }
  if (!signal?.aborted) yield { fault: { message } };
}
