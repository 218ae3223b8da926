// The first screen: ready puzzles, blank ones, and the user's own.

import { button, fill, html, picture } from "./dom.js";
import { post } from "./server.js";
import { allStored, forget } from "./storage.js";
import { blankSudoku } from "./sudoku-editor.js";
import { GRIDS } from "./tiling/grids.js";

/** @import {Example, Puzzle, Start} from "./server.js" */

const BLANK_DLX = `| The first line names the items. Each further line is an option: the items that it covers.
a b c
a b
c
`;

/** @type {Example[]} */
export const BLANKS = [
  ...Object.entries(GRIDS).map(([grid, { title, blank }]) => ({
    title,
    name: `${grid}s.toml`,
    family: "tiling",
    text: blank,
  })),
  { title: "Empty sudoku", name: "my-sudoku.txt", family: "sudoku", text: blankSudoku(9) },
  { title: "DLX text", name: "my-problem.dlx", family: "solve", text: BLANK_DLX },
  { title: "Table", name: "my-table.csv", family: "matrix", text: "name,a,b,c\nfirst,1,1,0\nsecond,0,0,1\n" },
];

/** @type {(example: Example) => Puzzle} */
export function puzzleOf({ name, family, text }) {
  const today = new Date().toLocaleDateString("en-US", { month: "short", day: "numeric" });
  const flags = { "calendar.toml": { leave: today }, "burr.toml": { apart: true } }[name];
  return { name, family, text, flags: flags ?? {} };
}

/** @type {(start: Start, closed: AbortSignal) => Element} */
export function gallery({ gallery: examples }, closed) {
  const previews = examples.map(() => html("div", { class: "preview", "aria-hidden": "true" }));
  const tiles = examples.map(({ name, title, about }, index) =>
    html(
      "li",
      {},
      html(
        "a",
        { class: "tile", href: `#example-${name}` },
        previews[index],
        html("strong", {}, title),
        html("span", { class: "hint" }, about),
      ),
    ),
  );
  const own = allStored().map(({ id, puzzle, time }) => {
    const remove = () => {
      if (!confirm(`Delete ${puzzle.name} from this browser?`)) return;
      forget(id);
      item.remove();
    };
    const when = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "medium" });
    const item = html(
      "li",
      { class: "row" },
      html("a", { href: `#${id}` }, puzzle.name || "unnamed"),
      html("span", { class: "hint" }, `${puzzle.family}, ${when}`),
      button("Delete", remove, { class: "quiet", "aria-label": `Delete ${puzzle.name}` }),
    );
    return item;
  });
  const element = html(
    "div",
    { class: "stack gallery", "aria-busy": "true" },
    html("h1", {}, "Draw a puzzle, and see it solved"),
    html(
      "div",
      { class: "row" },
      html("span", {}, "Start a new one:"),
      ...BLANKS.map(({ name, title }) => html("a", { class: "button", href: `#example-${name}` }, title)),
    ),
    own.length > 0 && html("h2", {}, "Your puzzles"),
    own.length > 0 && html("ul", { class: "card drafts" }, ...own),
    html("h2", {}, "Ready puzzles"),
    html("ul", { class: "tiles" }, ...tiles),
  );

  async function drawPreviews() {
    for (const [index, example] of examples.entries()) {
      const ask = { puzzle: puzzleOf(example), question: { kind: "why" } };
      for await (const { views } of post({ ask }, closed))
        for (const { svg } of views ?? [])
          fill(
            previews[index],
            svg ? picture(svg, "") : html("pre", {}, example.text.replace(/^\|.*\n/, "")),
          );
    }
    element.ariaBusy = "false";
  }
  document.title = "excover studio";
  drawPreviews();
  return element;
}
