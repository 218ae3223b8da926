// The drawing of a tiling. Each control reads its value from the text, and writes it back there.

import { button, checkbox, html, input, refill, select } from "./dom.js";
import { Figure } from "./figure.js";
import { COLOURS, figureEditor } from "./figure-editor.js";
import { tables, withoutPiece, withPiece, withValues } from "./toml.js";

/** @import {Draft} from "./draft.js" */
/** @import {Tool, View} from "./figure-editor.js" */
/** @import {Table, Value} from "./toml.js" */

/** @type {Record<string, {sets: string, board: string, cell: string}>} */
export const GRIDS = {
  square: {
    sets: "monominoes dominoes trominoes tetrominoes pentominoes hexominoes tricubes tetracubes pentacubes soma",
    board: "####\n####\n####\n",
    cell: "#",
  },
  hexagon: {
    sets: "monohexes dihexes trihexes tetrahexes pentahexes hexahexes",
    board: " # #\n# # #\n # #\n",
    cell: "#",
  },
  triangle: {
    sets: "moniamonds diamonds triamonds tetriamonds pentiamonds hexiamonds heptiamonds",
    board: "^v^v^\nv^v^v\n",
    cell: "^",
  },
};
const MOVES = {
  "": "Usual: as real pieces",
  flip: "Turn and mirror",
  real: "As real pieces",
  rotate: "Turn only",
  fixed: "Slide only",
};
const TOOLS = { cell: "Cells", gap: "Gaps", given: "Given", colour: "Colours" };
const MOST_PIECES = 100;

/** A number stays one where no digit is lost. @type {(text: string) => string | number | undefined} */
const typed = (text) => (`${Number(text)}` === text.trim() ? Number(text) : text.trim() || undefined);

/** @param {Draft} draft */
export function tilingEditor(draft) {
  const element = html("div", { class: "stack" });
  /** @type {Tool} */
  const tool = { kind: "cell", given: "A", colour: "b" };
  /** @type {Map<string, View>} */
  const views = new Map();

  /** @type {(place: number, values: Record<string, Value | undefined>, author?: object) => void} */
  const set = (place, values, author) =>
    draft.change({ text: withValues(draft.puzzle.text, place, values) }, author);
  /** @type {(table: Table, key: string) => string} */
  const shown = (table, key) => [table.entries.get(key)?.value ?? ""].flat().join(", ");

  /** @type {(table: Table, place: number, grid: string) => Element} */
  function drawing(table, place, grid) {
    const [key, name, side] = place ? ["shape", `Piece ${place}`, 4] : ["board", "Board", 6];
    const figure = Figure.read(table, key, grid);
    if (!figure)
      return html(
        "p",
        { class: "hint" },
        `${name}: this picture is too large to draw, or has a fault. Edit it as text.`,
      );
    const view = views.get(grid + name) ?? {
      cursor: [0, 0, 0],
      size: [side, grid === "square" ? side : 2 * side - 1, 1],
    };
    views.set(grid + name, view);
    const own = () => (place && tool.kind !== "colour" ? { ...tool, kind: "cell" } : tool);
    // Each stroke is undone by itself.
    return figureEditor(name, figure, view, own, () => set(place, figure.values(key), { owner: element }));
  }

  /** @type {(table: Table, place: number, grid: string) => Element} */
  function piece(table, place, grid) {
    const author = { owner: element };
    /** @type {(label: string, key: string, read: (text: string) => Value | undefined, placeholder: string) => Element} */
    const field = (label, key, read, placeholder) =>
      input(label, shown(table, key), (text) => set(place, { [key]: read(text) }, author), {
        placeholder,
        "data-key": key + place,
        class: "short",
      });
    const count = (/** @type {string} */ text) =>
      /[,-]/.test(text) ? text.split(/[,-]/).map((part) => typed(part) ?? "any") : typed(text);
    return html(
      "fieldset",
      { class: "piece" },
      html("legend", {}, `Piece ${place}`),
      drawing(table, place, grid),
      html(
        "div",
        { class: "row" },
        field("Name", "name", (text) => text || undefined, ""),
        field("Count", "count", count, "1"),
        field("Cost", "cost", typed, ""),
      ),
      button("Remove", () => draft.change({ text: withoutPiece(draft.puzzle.text, place) }), {
        class: "quiet",
        "aria-label": `Remove piece ${place}`,
      }),
    );
  }

  function tools() {
    const choose = (/** @type {Partial<Tool>} */ changes) => Object.assign(tool, changes);
    const buttons = Object.entries(TOOLS).map(([kind, name]) =>
      button(name, () => choose({ kind }) && update(), {
        "aria-pressed": `${tool.kind === kind}`,
        "data-key": kind,
      }),
    );
    return html(
      "div",
      { class: "row" },
      html("div", { class: "segments", role: "group", "aria-label": "What to draw" }, ...buttons),
      tool.kind === "given" &&
        input("Piece to give", tool.given, (given) => choose({ given: given.trim() }), {
          maxlength: 1,
          class: "short",
        }),
      tool.kind === "colour" && select("Colour", COLOURS, tool.colour, (colour) => choose({ colour })),
    );
  }

  function update() {
    const [top, ...pieces] = tables(draft.puzzle.text) ?? [];
    const grid = (top && shown(top, "grid").toLowerCase()) || "square";
    if (!top || !Object.hasOwn(GRIDS, grid) || pieces.length > MOST_PIECES) {
      return refill(element, html("p", { class: "hint" }, "This file cannot be drawn on. Edit it as text."));
    }
    const sets = shown(top, "set").toLowerCase().split(", ").filter(Boolean);
    const toggle = (/** @type {string} */ name) =>
      checkbox(name, sets.includes(name), (isOn) => {
        const next = isOn ? [...sets, name] : sets.filter((other) => other !== name);
        set(0, { set: next.length > 1 ? next : next[0] });
      });
    const add = () => {
      const name =
        [..."ABCDEFGHJKMQRS"].find((letter) => pieces.every((other) => shown(other, "name") !== letter)) ??
        `P${pieces.length + 1}`;
      views.delete(`${grid}Piece ${pieces.length + 1}`);
      draft.change({ text: withPiece(draft.puzzle.text, { name, shape: GRIDS[grid].cell }) });
    };
    const author = { owner: element };
    refill(
      element,
      html(
        "div",
        { class: "row" },
        select(
          "Grid",
          { square: "Squares and cubes", hexagon: "Hexagons", triangle: "Triangles" },
          grid,
          (grid) => draft.change({ text: blankTiling(grid), flags: {} }),
        ),
        select("Moves", MOVES, shown(top, "moves").toLowerCase(), (moves) =>
          set(0, { moves: moves || undefined }),
        ),
        input("Empty cells", shown(top, "empty"), (text) => set(0, { empty: typed(text) }, author), {
          placeholder: "0, 4, any",
          size: 8,
        }),
      ),
      html("h3", {}, "Board"),
      tools(),
      drawing(top, 0, grid),
      html("h3", {}, "Pieces"),
      html(
        "div",
        { class: "row", role: "group", "aria-label": "Sets of pieces" },
        ...[...new Set([...GRIDS[grid].sets.split(" "), ...sets])].map(toggle),
      ),
      html("div", { class: "pieces" }, ...pieces.map((table, index) => piece(table, index + 1, grid))),
      html("div", {}, button("Add a piece", add, { "data-key": "add" })),
    );
  }
  return { element, update, read() {} };
}

/** @param {string} grid */
export const blankTiling = (grid) =>
  withValues("", 0, { grid: grid === "square" ? undefined : grid, board: GRIDS[grid].board });
