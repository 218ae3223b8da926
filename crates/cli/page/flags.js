// The controls for the flags that change what is asked.

import { checkbox, html, input, refill } from "./dom.js";

/** @import {Draft} from "./draft.js" */
/** @import {Family, Flags} from "./server.js" */
/** @import {Reading} from "./workspace.js" */

/** @param {Draft} draft */
export function flagControls(draft) {
  const element = html("div", { class: "row" });
  const author = { owner: element };
  let shown = "";

  /** @type {(changes: Flags) => void} */
  function set(changes) {
    draft.change({ flags: { ...draft.puzzle.flags, ...changes } }, author);
  }

  /** @type {(family: Family, reading: Reading) => void} */
  function read(family, { board, puzzles }) {
    const { flags } = draft.puzzle;
    const [hasTitle, number] = [
      Boolean(board?.title || flags.leave),
      (/** @type {string} */ text) => Number.parseInt(text, 10) || undefined,
    ];
    const names = [...family.flags, hasTitle ? "leave" : (puzzles > 1 || flags.puzzle) && "puzzle"];
    // What the user is typing in stays as it is.
    if (element.contains(document.activeElement) && shown === `${names}` && draft.author === author) return;
    shown = `${names}`;
    /** @type {(name: string, text: string) => Element} */
    const onOff = (name, text) =>
      checkbox(text, Boolean(flags[name]), (isOn) => set({ [name]: isOn || undefined }));
    /** @type {(name: string, text: string) => Element} */
    const numbers = (name, text) =>
      input(text, `${flags[name] ?? ""}`, (typed) => set({ [name]: typed.match(/\d+/g)?.map(Number) }), {
        placeholder: "2, 7",
        size: 8,
      });
    const controls = {
      leave: input(
        "Leave uncovered",
        `${flags.leave ?? ""}`,
        (text) => set({ leave: text.trim() || undefined, puzzle: undefined }),
        { placeholder: board?.title ?? "", size: 10 },
      ),
      puzzle: input(
        `Puzzle, of ${puzzles}`,
        `${flags.puzzle ?? 1}`,
        (text) => set({ puzzle: number(text) }),
        { type: "number", min: 1, max: puzzles },
      ),
      secondary: input(
        "Secondary columns",
        `${flags.secondary ?? 0}`,
        (text) => set({ secondary: number(text) }),
        { type: "number", min: 0 },
      ),
      force: numbers("force", "With options"),
      forbid: numbers("forbid", "Without options"),
      "up-to-symmetry": onOff("up-to-symmetry", "Up to symmetry"),
      "all-tiles": onOff("all-tiles", "Use all tiles"),
      diagonal: onOff("diagonal", "Diagonals too"),
    };
    refill(element, ...Object.entries(controls).map(([name, control]) => names.includes(name) && control));
  }
  return { element, read };
}
