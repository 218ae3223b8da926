// A sudoku typed into its grid. The server reads the text, and each key writes it anew.

import { button, html, refill, select } from "./dom.js";

/** @import {Draft} from "./draft.js" */
/** @import {Reading} from "./workspace.js" */

/** The width of a box for each size that is offered. @type {Record<string, number>} */
const BOX_WIDTHS = { 4: 2, 6: 3, 8: 4, 9: 3, 12: 4, 16: 4, 25: 5 };

/** @type {(grid: number[][], width: number) => string} */
function written(grid, width) {
  const cell = (/** @type {number} */ digit) => `${digit || "."}`.padStart(`${grid.length}`.length);
  const rows = grid.map((row) =>
    row.map((digit, column) => (column && column % width === 0 ? "| " : "") + cell(digit)).join(" "),
  );
  const rule = `${rows[0].replace(/[^|]/g, "-").replaceAll("|", "+")}\n`;
  return rows
    .map((row, index) => `${index && index % (grid.length / width) === 0 ? rule : ""}${row}\n`)
    .join("");
}

/** @param {number} size */
export const blankSudoku = (size, width = BOX_WIDTHS[size]) =>
  written(Array(size).fill(Array(size).fill(0)), width);

/** @param {Draft} draft */
export function sudokuEditor(draft) {
  const element = html("div", { class: "stack" });
  const author = { owner: element };
  let shownText = "";

  /** @type {(grid: number[][], box: number[]) => Element} */
  function table(grid, [height, width]) {
    const size = grid.length;
    /** @type {HTMLInputElement[]} */
    const inputs = grid.flat().map((digit, cell) => {
      const [row, column] = [Math.floor(cell / size), cell % size];
      const oninput = () => {
        const digits = inputs[cell].value.replace(/\D/g, "");
        grid[row][column] = [digits, digits.slice(-1)].map(Number).find((digit) => digit <= size) ?? 0;
        inputs[cell].value = `${grid[row][column] || ""}`;
        shownText = written(grid, width);
        draft.change({ text: shownText }, author);
      };
      const onkeydown = (/** @type {KeyboardEvent} */ event) => {
        const step = { ArrowUp: -size, ArrowDown: size, ArrowLeft: -1, ArrowRight: 1 }[event.key];
        if (!step) return;
        event.preventDefault();
        inputs[cell + step]?.focus();
      };
      const onfocus = () => {
        inputs[cell].select();
        for (const other of inputs) other.tabIndex = other === inputs[cell] ? 0 : -1;
      };
      const edges = [column % width === 0 && "left", row % height === 0 && "top"].filter(Boolean).join(" ");
      const label = `Row ${row + 1}, column ${column + 1}`;
      return html("input", {
        value: digit || "",
        inputmode: "numeric",
        autocomplete: "off",
        tabindex: cell ? -1 : 0,
        class: edges,
        "aria-label": label,
        "data-key": label,
        oninput,
        onkeydown,
        onfocus,
      });
    });
    const cells = html("div", { class: "sudoku", role: "group", "aria-label": "Sudoku" }, ...inputs);
    cells.style.setProperty("--size", `${size}`);
    return cells;
  }

  /** @param {Reading} reading */
  function read({ board, puzzles }) {
    if (shownText === draft.puzzle.text) return;
    const { grid, box } = board?.data ?? {};
    shownText = grid && puzzles === 1 ? draft.puzzle.text : "";
    if (!grid || !box || puzzles !== 1)
      return refill(
        element,
        html("p", { class: "hint" }, "Only a file of one sound puzzle can be drawn on. Edit it as text."),
      );
    const sizes = Object.fromEntries(
      [...Object.keys(BOX_WIDTHS), `${grid.length}`].map((size) => [size, `${size} × ${size}`]),
    );
    const clear = (/** @type {number} */ size) =>
      draft.change({ text: blankSudoku(size, size === grid.length ? box[1] : undefined) });
    refill(
      element,
      html(
        "div",
        { class: "row" },
        select("Size", sizes, `${grid.length}`, (size) => clear(Number(size))),
        button("Clear", () => clear(grid.length), { "data-key": "clear" }),
      ),
      table(grid, box),
    );
  }

  /** Until the server has read a new text, the old grid must not write over it. */
  function update() {
    for (const cell of element.querySelectorAll("input")) cell.readOnly = shownText !== draft.puzzle.text;
  }
  return { element, update, read };
}
