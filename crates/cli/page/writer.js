// Keeps a drawing and the text in step. The server reads the text, and writes each edit into it.

import { announce, sentence } from "./dom.js";
import { fetchAll } from "./server.js";

/** @import {Draft} from "./draft.js" */
/** @import {Line, Puzzle, Request} from "./server.js" */

/**
 * @template Edit
 * @param {Draft} draft
 * @param {object} drawing
 * @param {(puzzle: Puzzle, edit?: Edit) => Request} drawing.request
 * @param {(known: Line) => Promise<void>} [drawing.learn] Hears what the server makes of each text.
 * @param {(known: Line) => void} drawing.show Hears it only when no edit is waiting, which it would wipe off the screen.
 */
export function writer(draft, { request, learn, show }) {
  /** @type {Line} */
  let known = {};
  /** The request that `known` answers. */
  let asked = "";
  let waiting = 0;

  /** @type {(puzzle: Puzzle, answer: Line) => Promise<void>} */
  async function remember(puzzle, answer) {
    [known, asked] = [answer, answer.fault ? "" : JSON.stringify(request(puzzle))];
    await learn?.(known);
  }

  async function catchUp() {
    const { puzzle } = draft;
    if (asked !== JSON.stringify(request(puzzle))) await remember(puzzle, await fetchAll(request(puzzle)));
  }

  function update() {
    draft.queue(async () => {
      await catchUp();
      if (!waiting) show(known);
    });
  }

  /**
   * @param {(known: Line) => Edit | null | undefined} make Is called when the edits before it are in the text.
   * @param {(text: string) => void} [write]
   */
  function edit(make, write = (text) => draft.change({ text })) {
    waiting += 1;
    draft.queue(async () => {
      await catchUp();
      waiting -= 1;
      const [{ puzzle }, made] = [draft, known.fault ? null : make(known)];
      const answer = made ? await fetchAll(request(puzzle, made)) : { fault: known.fault };
      if (answer.text !== undefined) await remember({ ...puzzle, text: answer.text }, answer);
      if (answer.fault) draft.change({});
      else write(answer.text ?? draft.puzzle.text);
      if (answer.fault) announce(`That change is lost. ${sentence(answer.fault.message)}`);
    });
  }
  return { update, edit };
}
