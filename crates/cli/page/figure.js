// A board or a piece as cells, to and from the pictures in a tiling's text.

/** @import {Table} from "./server.js" */
/** @typedef {[row: number, column: number, layer: number]} Place */
/** @typedef {{at: Place, isGap?: boolean, colour?: string, given?: string, label?: string}} Cell */

/** The places in a figure's box. A larger one is edited as text. */
const MOST_PLACES = 4000;

/** @type {(picture: string, grid: string) => [Place, string][]} */
function marks(picture, grid) {
  const layers = picture
    .split(/\n\s*\n/)
    .map((layer) => layer.split("\n").filter((row) => row.trim()))
    .filter((rows) => rows.length);
  const indent = layers.flat().reduce((least, row) => Math.min(least, row.search(/\S/)), Infinity);
  return layers.flatMap((rows, layer) =>
    rows.flatMap((text, row) => {
      const characters = [...(grid === "square" ? text.replace(/\s/g, "") : text.slice(indent))];
      return characters.flatMap((mark, column) =>
        /[\s.]/.test(mark) ? [] : [/** @type {[Place, string]} */ ([[row, column, layer], mark])],
      );
    }),
  );
}

/** @type {(size: number[]) => Place[]} Those of a box, in reading order. */
export function places([rows, columns, layers = 1]) {
  return Array.from({ length: rows * columns * layers }, (_, n) => [
    Math.floor(n / columns) % rows,
    n % columns,
    Math.floor(n / columns / rows),
  ]);
}

export class Figure {
  /** @type {Map<string, Cell>} */ cells = new Map();
  /** Hexagons, and triangles that point up, are where row + column + phase is even. */
  phase = 0;
  hasLabels = false;

  /** @param {string} grid */
  constructor(grid) {
    this.grid = grid;
  }

  /**
   * @param {Table} table
   * @param {string} key `board` or `shape`.
   * @param {string} grid
   * @returns {Figure | null} Nothing if writing it again could lose something.
   */
  static read(table, key, grid) {
    /** @param {string} name */
    const text = (name) => table[name]?.join(" ") ?? "";
    const figure = new Figure(grid);
    const size = /^\s*\d/.test(text(key)) ? text(key).split(/[x×]/i).map(Number) : null;
    const volume = size ? size.reduce((a, b) => a * b) : text(key).length / 3;
    if (!(volume <= MOST_PLACES) || (size && (grid !== "square" || size.length < 2))) return null;
    const drawn = size
      ? places(size).map((at) => /** @type {[Place, string]} */ ([at, "#"]))
      : marks(text(key), grid);
    const [first, mark] = drawn.find(([, mark]) => mark !== "+") ?? drawn[0] ?? [[0, 0], ""];
    figure.phase = (first[0] + first[1] + Number(mark === "v")) % 2;
    for (const [at, mark] of drawn) {
      if (!figure.has(at) || (mark !== "+" && mark !== figure.#mark(at))) return null;
      figure.cells.set(`${at}`, { at, isGap: mark === "+" });
    }
    for (const [name, property] of /** @type {const} */ ([
      ["colours", "colour"],
      ["given", "given"],
    ])) {
      for (const [at, mark] of marks(text(name), grid)) {
        const cell = figure.cells.get(`${at}`);
        if (!cell) return null;
        if (!["#", "+", property === "given" && figure.#mark(at)].includes(mark)) cell[property] = mark;
      }
    }
    const labels = text("labels").match(/\S+/g) ?? [];
    figure.hasLabels = labels.length > 0;
    if (figure.hasLabels && labels.length !== figure.cells.size) return null;
    for (const cell of figure.cells.values()) cell.label = labels.shift();
    return figure.size().reduce((a, b) => a * b) <= MOST_PLACES ? figure : null;
  }

  /** @param {Place} at */
  isEven(at) {
    return (at[0] + at[1] + this.phase) % 2 === 0;
  }

  /** Whether the grid has a place there. @param {Place} at */
  has(at) {
    return this.grid !== "hexagon" || this.isEven(at);
  }

  /** @param {Place} at */
  #mark(at) {
    return this.grid !== "triangle" ? "#" : this.isEven(at) ? "^" : "v";
  }

  /** The rows, columns and layers up to its last cell. */
  size() {
    return [0, 1, 2].map((axis) => Math.max(0, ...[...this.cells.values()].map(({ at }) => at[axis])) + 1);
  }

  /** Makes room before the first row or column. @param {0 | 1} axis */
  shift(axis) {
    const cells = [...this.cells.values()];
    for (const cell of cells) cell.at[axis] += 1;
    this.cells = new Map(cells.map((cell) => [`${cell.at}`, cell]));
    this.phase = 1 - this.phase;
  }

  /** @param {(cell: Cell) => string | undefined} show */
  #picture(show, between = "") {
    const [height, columns, layers] = this.size();
    // A row of hexagons by itself would lose its indent.
    const [rows, width] =
      this.grid === "hexagon" ? [Math.max(height, 2), Math.max(columns, 2)] : [height, columns];
    let text = "";
    for (const at of places([rows, width, layers])) {
      const cell = this.cells.get(`${at}`);
      const empty = between ? "" : this.has(at) ? "." : " ";
      text += cell ? (show(cell) ?? ".") + between : empty;
      if (at[1] === width - 1)
        text = text.replace(/ $/, "") + (at[0] === rows - 1 && at[2] < layers - 1 ? "\n\n" : "\n");
    }
    return text;
  }

  /** The keys of its table. @param {string} key */
  values(key) {
    const cells = [...this.cells.values()];
    return {
      [key]: this.#picture((cell) => (cell.isGap ? "+" : this.#mark(cell.at))),
      colours: cells.some((cell) => cell.colour) ? this.#picture((cell) => cell.colour ?? "#") : undefined,
      given: cells.some((cell) => cell.given) ? this.#picture((cell) => cell.given) : undefined,
      labels: this.hasLabels ? this.#picture((cell) => cell.label ?? "-", " ") : undefined,
    };
  }
}
