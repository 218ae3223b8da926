// The drawing of a tiling. Each control reads its value from the text, and has the server write it back there.

import { announce, arrange, button, hint, html, input, select, tell } from "../dom.js";
import { writer } from "../writer.js";
import { Figure, gridOf, MOST_PLACES, textOf, volume } from "./figure.js";
import { figureEditor } from "./figure-editor.js";
import { GRIDS, sidesOf } from "./grids.js";
import { pieceList, typed } from "./pieces.js";
import { namesInSets, setControls } from "./sets.js";
import { drawingTools } from "./tools.js";

/** @import {Draft} from "../draft.js" */
/** @import {Edit, Line, Puzzle, Table, Value} from "../server.js" */
/** @import {Change} from "./canvas.js" */
/** The place of a table when an edit's turn comes, or nothing if it is gone by then. @typedef {() => number | undefined} Where */
/**
 * @typedef {object} Editing
 * @property {Draft} draft
 * @property {(make: (tables: Table[]) => Edit | undefined, author?: Element) => void} edit
 * @property {(where: Where, key: string, value: Value | undefined, author?: Element) => void} set
 * @property {(where: Where, change: Change) => void} draw
 */

const MOVES = {
  "": "Usual: as real pieces",
  flip: "Turn and mirror",
  real: "As real pieces",
  rotate: "Turn only",
  fixed: "Slide only",
};
const MOST_PIECES = 100;

/** @type {(known: Line) => Table[] | undefined} */
const drawableTables = ({ tables }) =>
  tables && Object.hasOwn(GRIDS, gridOf(tables[0])) && tables.length <= MOST_PIECES + 1 ? tables : undefined;

/** One that no piece has, and that is not given on the board. @type {(tables: Table[], inSets: string[]) => string} */
function freshName([top, ...pieces], inSets) {
  const taken = [...inSets, ...pieces.map((table) => textOf(table, "name").trim()), ...textOf(top, "given")];
  const numbered = Array.from({ length: taken.length + 1 }, (_, nth) => `P${nth + 1}`);
  return [..."ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijkmnopqrstuwxyz", ...numbered].filter(
    (name) => !taken.includes(name),
  )[0];
}

/** @param {Draft} draft */
export function tilingEditor(draft) {
  const element = html("div", { class: "stack tiling" });
  /** @type {string[]} */
  let inSets = [];
  const server = writer(draft, {
    request: (/** @type {Puzzle} */ { text }, /** @type {Edit | undefined} */ edit) => ({
      edit: { text, edit },
    }),
    async learn(known) {
      const tables = drawableTables(known);
      if (!tables) return;
      pieces.learn(tables);
      inSets = await namesInSets(tables[0]);
    },
    show,
  });

  /** @type {Editing["edit"]} */
  const edit = (make, author) =>
    server.edit(
      (known) => {
        const tables = drawableTables(known);
        return tables && make(tables);
      },
      (text) => draft.change({ text }, author),
    );
  /** @type {(table: number | undefined, values: Edit["values"]) => Edit | undefined} */
  const setting = (table, values) => (table === undefined ? undefined : { kind: "set", table, values });
  /** @type {Editing["set"]} */
  const set = (where, key, value, author) => edit(() => setting(where(), [[key, value]]), author);
  /** @type {Editing["draw"]} */
  const draw = (where, change) =>
    edit((tables) => {
      const place = where();
      const figure = place !== undefined && Figure.read(tables, place);
      if (!figure) return undefined;
      change(figure);
      return setting(place, figure.changes());
    });
  const [editing, top] = [{ draft, edit, set, draw }, () => 0];

  const titles = Object.fromEntries(Object.entries(GRIDS).map(([name, { title }]) => [name, title]));
  const grid = select("Grid", titles, (name) =>
    draft.queue(() => draft.replace({ text: GRIDS[name].blank, flags: {} })),
  );
  const moves = select("Moves", MOVES, (value) => set(top, "moves", value || undefined));
  const empty = input("Empty cells", (text, box) => set(top, "empty", typed(text), box), {
    placeholder: "0, 4, any",
    size: 8,
  });
  /** It is written only when it is whole, since each size cuts the board to itself. */
  let isSizeTyped = false;
  const size = input("Size", noteSize, {
    size: 8,
    "data-own-undo": true,
    onblur: resize,
    onkeydown: (event) => event.key === "Enter" && resize(),
  });
  const tools = drawingTools(draft);
  const board = figureEditor(6, tools.forBoard, (change) => draw(top, change));
  const [sets, pieces] = [setControls(editing), pieceList(editing, tools.forPiece)];

  function noteSize() {
    isSizeTyped = true;
  }

  function resize() {
    if (!isSizeTyped) return;
    isSizeTyped = false;
    const sides = sidesOf(size.box.value);
    edit((tables) => {
      const own = GRIDS[gridOf(tables[0])];
      if (!sides || (sides[2] && !own.hasLayers))
        return void announce(
          `Type the size as rows by columns, such as 6x10${own.hasLayers ? " or 3x4x5" : ""}.`,
        );
      const isLarge = volume(sides) > MOST_PLACES;
      if (isLarge && own !== GRIDS.square) return void announce("That board is too large to draw.");
      board.reset();
      if (isLarge) return setting(0, [["board", sides.join("x")]]);
      const figure = Figure.read(tables, 0) ?? new Figure(tables[0], "board", own);
      figure.fill(sides);
      return setting(0, figure.changes());
    });
  }

  const add = () =>
    edit((tables) => {
      const values = { name: freshName(tables, inSets), shape: GRIDS[gridOf(tables[0])].mark(true) };
      return { kind: "add", values: Object.entries(values) };
    });
  const parts = [
    html("div", { class: "row" }, grid.element, moves.element, empty.element),
    html("h3", {}, "Board"),
    html("div", { class: "row" }, tools.tabs, size.element),
    board.element,
    tools.options,
    html("h3", {}, "Pieces"),
    sets.element,
    html("div", {}, button("Add a piece", add)),
    pieces.element,
  ];

  /** @param {Table[]} tables */
  function showSize(tables) {
    const figure = Figure.read(tables, 0);
    const [rows, columns, layers] = figure?.size() ?? [];
    const sides = [
      rows,
      figure?.grid.mark(false) ? columns : Math.ceil(columns / 2),
      ...(layers > 1 ? [layers] : []),
    ];
    const now = sidesOf(textOf(tables[0], "board"))?.join("x") ?? (figure ? sides.join("x") : "");
    if (!isSizeTyped) tell(size, now);
  }

  /** @param {Line} known */
  function show(known) {
    const tables = drawableTables(known);
    if (!tables)
      return arrange(element, [
        hint(known.fault?.message ?? "This file cannot be drawn on. Edit it as text."),
      ]);
    arrange(element, parts);
    grid.box.value = gridOf(tables[0]);
    moves.box.value = textOf(tables[0], "moves").trim().toLowerCase();
    tell(empty, textOf(tables[0], "empty"), draft.author);
    showSize(tables);
    tools.show(GRIDS[grid.box.value]);
    board.show(tables, 0);
    sets.show(tables[0]);
    pieces.show(tables, inSets);
  }
  return { element, update: server.update };
}
