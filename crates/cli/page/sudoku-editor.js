// A sudoku typed into its grid. Each key changes one cell of the text.

import { announce, arrange, button, fill, hint, html, offer, select } from "./dom.js";
import { withNumbers } from "./flags.js";
import { fetchAll } from "./server.js";
import { writer } from "./writer.js";

/** @import {Draft} from "./draft.js" */
/** @import {Line, Puzzle, Request, Sheet} from "./server.js" */
/** @typedef {[cell: number, clue: string][]} Clues */

/** The width of a box for each size that is offered. @type {Record<string, number>} */
const BOX_WIDTHS = { 4: 2, 6: 3, 8: 4, 9: 3, 12: 4, 16: 4, 25: 5 };
const NO_GRID = "Only a sound puzzle with no pencil marks has a grid to type in. Edit this one as text.";

/** @param {number} size */
export function blankSudoku(size) {
  const width = BOX_WIDTHS[size];
  const box = Array(width)
    .fill(".".padStart(`${size}`.length))
    .join(" ");
  const row = Array(size / width)
    .fill(box)
    .join(" | ");
  const band = `${row}\n`.repeat(size / width);
  return Array(width)
    .fill(band)
    .join(`${row.replace(/[^|]/g, "-").replaceAll("|", "+")}\n`);
}

/** @type {(puzzle: Puzzle, clues?: Clues) => Request} */
function request({ family, text, flags }, clues = []) {
  const { puzzle, diagonal } = withNumbers(flags).flags;
  return { fill: { puzzle: { name: "", family, text, flags: { puzzle, diagonal } }, clues } };
}

/** The cells whose clue stands twice in a row, a column, a box or a diagonal. @type {(clues: string[], box: number[], hasDiagonals: boolean) => Set<number>} */
function clashes(clues, [height, width], hasDiagonals) {
  const [size, first, found] = [height * width, new Map(), new Set()];
  for (const [cell, clue] of clues.entries()) {
    const [row, column] = [Math.floor(cell / size), cell % size];
    const houses = [
      `row ${row}`,
      `column ${column}`,
      `box ${Math.floor(row / height)} ${Math.floor(column / width)}`,
    ];
    if (hasDiagonals && row === column) houses.push("falling");
    if (hasDiagonals && row + column === size - 1) houses.push("rising");
    for (const key of clue ? houses.map((house) => `${clue} in ${house}`) : [])
      if (first.has(key)) found.add(first.get(key)).add(cell);
      else first.set(key, cell);
  }
  return found;
}

/** @param {Draft} draft */
export function sudokuEditor(draft) {
  const { update, edit } = writer(draft, { request, show });
  const grid = html("div", { class: "sudoku", role: "group", "aria-label": "Sudoku" });
  /** With what was typed since. @type {Sheet} */
  let sheet = { clues: [], digits: [], box: [], takesNumbers: false };
  /** @type {HTMLInputElement[]} */
  let inputs = [];
  /** The cell whose figure may be the first of two. */
  let open = -1;

  /** @param {string} text */
  const replace = (text) => draft.replace({ text, flags: { diagonal: draft.puzzle.flags.diagonal } });
  const sizes = select("Size", {}, (size) => draft.queue(() => replace(blankSudoku(Number(size)))));
  /** In place of all the clues. The puzzle so far stays in the gallery. @param {string[]} clues */
  const refill = (clues) =>
    edit(
      () => [...clues.entries()],
      (text) => draft.replace({ text }),
    );
  const controls = html(
    "div",
    { class: "row" },
    sizes.element,
    button("Clear", () => refill(sheet.clues.map(() => ""))),
  );
  const [element, note] = [html("div", { class: "stack" }), hint()];

  function showClues() {
    const clashing = clashes(sheet.clues, sheet.box, Boolean(draft.puzzle.flags.diagonal));
    for (const [cell, box] of inputs.entries()) {
      if (box.value !== sheet.clues[cell]) box.value = sheet.clues[cell];
      box.ariaInvalid = `${clashing.has(cell)}`;
    }
  }

  /** The clue that a key stands for; nothing if it is none. @param {string} key */
  function clueOf(key) {
    const { digits, clues, takesNumbers } = sheet;
    if (digits.includes(key)) return key;
    // Which symbols a grid has is told from its clues, so the server may take more than these.
    const isUnsettled =
      digits.length > 9 ? !takesNumbers || key !== "0" : key !== "0" && !clues.some(Boolean);
    if (isUnsettled && /^[0A-Z]$/.test(key)) return key;
    return /^[0 ._*?-]$/.test(key) ? "" : undefined;
  }

  /** Writes keys or numbers from a cell on, and moves the caret past them. @type {(start: number, keys: string[]) => void} */
  function write(start, keys) {
    const clues = keys.slice(0, inputs.length - start).map(clueOf);
    const wrong = clues.indexOf(undefined);
    if (wrong >= 0) announce(`${keys[wrong]} is no digit of this grid.`);
    else {
      /** @type {Clues} */
      const typed = clues.map((clue = "", nth) => [start + nth, clue]);
      for (const [cell, clue] of typed) sheet.clues[cell] = clue;
      edit(() => typed);
    }
    const mayGrow =
      wrong < 0 && keys.length === 1 && sheet.takesNumbers && sheet.digits.includes(`${clues[0]}0`);
    open = mayGrow ? start : -1;
    moveTo(wrong >= 0 || mayGrow ? start : start + clues.length);
  }

  /** @param {number} cell */
  function moveTo(cell) {
    const box = inputs[Math.min(cell, inputs.length - 1)];
    showClues();
    box.focus();
    box.select();
  }

  /** @type {(cell: number, key: string) => void} */
  function press(cell, key) {
    if (cell !== open) write(cell, [key]);
    else if (sheet.digits.includes(sheet.clues[cell] + key)) write(cell, [sheet.clues[cell] + key]);
    else if (key === " " || cell + 1 === inputs.length) moveTo(cell + 1);
    else write(cell + 1, [key]);
  }

  /** @param {number} cell */
  function erase(cell) {
    [sheet.clues[cell], open] = ["", -1];
    edit(() => [[cell, ""]]);
    showClues();
  }

  /** A whole puzzle fills the grid, and anything less is typed. @type {(cell: number, text: string) => void} */
  function paste(cell, text) {
    draft.queue(async () => {
      const pasted = (await fetchAll(request({ ...draft.puzzle, text, flags: {} }))).sheet;
      const isWhole = pasted && text.trim().length !== sheet.digits.length;
      if (!isWhole)
        write(cell, text.toUpperCase().match(sheet.takesNumbers ? /[^\s,;|]+/g : /[^\s,;|]/gu) ?? []);
      else if (`${pasted.digits}` === `${sheet.digits}`) refill(pasted.clues);
      else replace(text.replace(/\r\n?/g, "\n"));
    });
  }

  /** @type {(_: string, cell: number) => HTMLInputElement} */
  function cellBox(_, cell) {
    const [size, [height, width]] = [sheet.digits.length, sheet.box];
    const [row, column] = [Math.floor(cell / size), cell % size];
    return html("input", {
      autocomplete: "off",
      tabindex: cell ? -1 : 0,
      class: [column % width === 0 && "left", row % height === 0 && "top"].filter(Boolean).join(" "),
      "aria-label": `Row ${row + 1}, column ${column + 1}`,
      oninput: (event) => (event.data ? press(cell, event.data.toUpperCase()) : erase(cell)),
      onpaste(event) {
        event.preventDefault();
        paste(cell, event.clipboardData.getData("text"));
      },
      onkeydown(/** @type {KeyboardEvent} */ event) {
        const goesBack = event.key === "Backspace" && !sheet.clues[cell] && cell > 0;
        const step = goesBack
          ? -1
          : { ArrowUp: -size, ArrowDown: size, ArrowLeft: -1, ArrowRight: 1 }[event.key];
        if (!step) return;
        event.preventDefault();
        if (goesBack) erase(cell - 1);
        inputs[cell + step]?.focus();
      },
      onfocus() {
        if (cell !== open) open = -1;
        inputs[cell].select();
        for (const other of inputs) other.tabIndex = other === inputs[cell] ? 0 : -1;
      },
    });
  }

  /** @param {Line} known */
  function show({ sheet: read, fault }) {
    note.textContent = fault?.message ?? NO_GRID;
    arrange(element, read ? [controls, grid] : [note]);
    if (!read) return;
    const isNew = `${read.box}` !== `${sheet.box}`;
    sheet = structuredClone(read);
    const size = sheet.digits.length;
    if (isNew) {
      [inputs, open] = [sheet.clues.map(cellBox), -1];
      fill(grid, ...inputs).style.setProperty("--size", `${size}`);
    }
    for (const box of inputs) box.inputMode = sheet.digits.every(Number) ? "numeric" : "text";
    offer(
      sizes.box,
      Object.fromEntries([...Object.keys(BOX_WIDTHS), size].map((side) => [side, `${side} × ${side}`])),
    );
    sizes.box.value = `${size}`;
    showClues();
  }
  return { element, update };
}
