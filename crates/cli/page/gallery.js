// The first screen: ready puzzles, blank ones, and the user's own.

import { button, fill, html, picture } from "./dom.js";
import { forget, storedDrafts } from "./draft.js";
import { post } from "./server.js";
import { blankSudoku } from "./sudoku-editor.js";
import { GRIDS } from "./tiling-editor.js";

/** @import {Example, Puzzle, Start} from "./server.js" */

/** @type {Example[]} */
export const BLANKS = [
  { title: "Squares and cubes", name: "squares.toml", family: "tiling", text: GRIDS.square.blank },
  { title: "Hexagons", name: "hexagons.toml", family: "tiling", text: GRIDS.hexagon.blank },
  { title: "Triangles", name: "triangles.toml", family: "tiling", text: GRIDS.triangle.blank },
  { title: "Empty sudoku", name: "my-sudoku.txt", family: "sudoku", text: blankSudoku(9) },
];

/** @type {(example: Example) => Puzzle} */
export function puzzleOf({ name, family, text }) {
  const today = new Date().toLocaleDateString("en-US", { month: "short", day: "numeric" });
  return { name, family, text, flags: name === "calendar.toml" ? { leave: today } : {} };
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
  const own = storedDrafts().map(({ id, puzzle, time }) => {
    const remove = () => {
      if (!confirm(`Delete ${puzzle.name} from this browser?`)) return;
      forget(id);
      item.remove();
    };
    const when = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const item = html(
      "li",
      { class: "row" },
      html("a", { href: `#${id}` }, puzzle.name || "unnamed"),
      html("span", { class: "hint" }, when),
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
