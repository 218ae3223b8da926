// The drawing of a tiling. Each control reads its value from the text, and has the server write it back there.

import { announce, button, checkbox, html, input, refill, select } from "./dom.js";
import { Figure } from "./figure.js";
import { COLOURS, figureEditor } from "./figure-editor.js";
import { post } from "./server.js";

/** @import {Draft} from "./draft.js" */
/** @import {Tool, View} from "./figure-editor.js" */
/** @import {Edit, Table, Value} from "./server.js" */

/** @type {Record<string, {sets: string, blank: string, cell: string}>} */
export const GRIDS = {
  square: {
    sets: "monominoes dominoes trominoes tetrominoes pentominoes hexominoes tricubes tetracubes pentacubes soma",
    blank: 'board = """\n####\n####\n####\n"""\n',
    cell: "#",
  },
  hexagon: {
    sets: "monohexes dihexes trihexes tetrahexes pentahexes hexahexes",
    blank: 'grid = "hexagon"\nboard = """\n # #\n# # #\n # #\n"""\n',
    cell: "#",
  },
  triangle: {
    sets: "moniamonds diamonds triamonds tetriamonds pentiamonds hexiamonds heptiamonds",
    blank: 'grid = "triangle"\nboard = """\n^v^v^\nv^v^v\n"""\n',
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

  const tools = html("div", { class: "row" });
  /** What the server last made of a text. @type {{text?: string, tables?: Table[] | null, fault?: string}} */
  let known = {};
  /** Edits that are not in the text yet. To draw before they are would take them off the screen. */
  let [pending, isStale] = [0, false];

  /** @param {Edit} [edit] */
  async function send(edit) {
    const { text } = draft.puzzle;
    known = {};
    for await (const line of post({ edit: { text, edit } })) {
      if ("tables" in line) known = { text: known.text ?? text, tables: line.tables };
      else if (line.fault) known = { fault: line.fault.message };
      else known.text = line.text ?? known.text;
    }
  }

  async function refresh() {
    if (!element.isConnected) return;
    if (known.text !== draft.puzzle.text) await send();
    if (!isStale || pending) return;
    isStale = false;
    element.classList.remove("stale");
    draw();
  }

  function update() {
    isStale = true;
    // A stroke on the old drawing would undo the change.
    if (element.isConnected) element.classList.add("stale");
    else refill(element);
    draft.queue(refresh);
  }

  /** @type {(make: (tables: Table[]) => Edit, author?: object) => void} */
  function edit(make, author) {
    pending += 1;
    draft.queue(async () => {
      if (known.text !== draft.puzzle.text) await send();
      if (known.tables) await send(make(known.tables));
      pending -= 1;
      if (known.text !== undefined) draft.change({ text: known.text }, author);
      if (known.fault) announce(`That change is lost. ${known.fault}`);
      isStale ||= Boolean(known.fault);
      await refresh();
    });
  }

  /** @type {(table: number, values: Record<string, Value | undefined>, author?: object) => void} */
  const set = (table, values, author) =>
    edit(() => ({ kind: "set", table, values: Object.entries(values) }), author);
  /** @type {(table: Table, key: string) => string} */
  const shown = (table, key) => table[key]?.join(", ") ?? "";
  /** @param {Table} top */
  const setsOf = (top) => (top.set ?? []).map((name) => name.toLowerCase());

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
      button("Remove", () => edit(() => ({ kind: "remove", table: place })), {
        class: "quiet",
        "aria-label": `Remove piece ${place}`,
      }),
    );
  }

  function showTools() {
    const choose = (/** @type {Partial<Tool>} */ changes) => Object.assign(tool, changes);
    const buttons = Object.entries(TOOLS).map(([kind, name]) =>
      button(name, () => choose({ kind }) && showTools(), {
        "aria-pressed": `${tool.kind === kind}`,
        "data-key": kind,
      }),
    );
    refill(
      tools,
      html("div", { class: "segments", role: "group", "aria-label": "What to draw" }, ...buttons),
      tool.kind === "given" &&
        input("Piece to give", tool.given, (given) => choose({ given: given.trim() }), {
          maxlength: 1,
          class: "short",
        }),
      tool.kind === "colour" && select("Colour", COLOURS, tool.colour, (colour) => choose({ colour })),
    );
  }

  function draw() {
    const [top, ...pieces] = known.tables ?? [];
    const grid = (top && shown(top, "grid").toLowerCase()) || "square";
    if (!top || !Object.hasOwn(GRIDS, grid) || pieces.length > MOST_PIECES) {
      const hint = known.fault ?? "This file cannot be drawn on. Edit it as text.";
      return refill(element, html("p", { class: "hint" }, hint));
    }
    const sets = setsOf(top);
    const toggle = (/** @type {string} */ name) =>
      checkbox(name, sets.includes(name), (isOn) =>
        edit(
          ([top]) => {
            const next = [...setsOf(top).filter((other) => other !== name), ...(isOn ? [name] : [])];
            return { kind: "set", table: 0, values: [["set", next.length > 1 ? next : next[0]]] };
          },
          { owner: element },
        ),
      );
    const add = () =>
      edit(([, ...pieces]) => {
        const name =
          [..."ABCDEFGHJKMQRS"].find((letter) => pieces.every((other) => shown(other, "name") !== letter)) ??
          `P${pieces.length + 1}`;
        views.delete(`${grid}Piece ${pieces.length + 1}`);
        return { kind: "add", values: Object.entries({ name, shape: GRIDS[grid].cell }) };
      });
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
          (grid) => draft.queue(() => draft.change({ text: GRIDS[grid].blank, flags: {} })),
        ),
        select("Moves", MOVES, shown(top, "moves").toLowerCase(), (moves) =>
          set(0, { moves: moves || undefined }, { owner: element }),
        ),
        input("Empty cells", shown(top, "empty"), (text) => set(0, { empty: typed(text) }, author), {
          placeholder: "0, 4, any",
          size: 8,
        }),
      ),
      html("h3", {}, "Board"),
      tools,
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
  showTools();
  return { element, update, read() {} };
}
