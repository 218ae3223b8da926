// A board or a piece as cells, to and from the keys of its table.

import { GRIDS, places, sidesOf, sizeOf } from "./grids.js";
import { redrawn, relabelled, slots } from "./picture.js";

/** @import {Table, Value} from "../server.js" */
/** @import {Grid, Place} from "./grids.js" */
/** @typedef {{at: Place, isGap?: boolean, colour?: string, given?: string, label?: string, nth?: number}} Cell */

/** The places in a figure's box. A larger one is edited as text. */
export const MOST_PLACES = 10_000;

/** @type {(table: Table, key: string) => string} */
export const textOf = (table, key) => table[key]?.join(" ") ?? "";
/** @type {(top: Table) => string} */
export const gridOf = (top) => textOf(top, "grid").trim().toLowerCase() || "square";
/** @param {number[]} sides */
export const volume = (sides) => sides.reduce((a, b) => a * b);

export class Figure {
  /** @type {Map<string, Cell>} */ cells = new Map();
  /** Hexagons, and triangles that point up, are where row + column + phase is even. */
  phase = 0;
  /** Its sides, if it is written as a size. @type {number[] | null} */ #sides = null;
  /** A box that is one cell thick along this axis lies flat, as it does in the answer. */
  #thin = 2;
  /** Whether all cells are gaps with no mark, as `empty = "any"` makes them. */
  isAllFree = false;

  /**
   * @param {Table} table
   * @param {string} key `board` or `shape`.
   * @param {Grid} grid
   */
  constructor(table, key, grid) {
    this.table = table;
    this.key = key;
    this.grid = grid;
  }

  /**
   * @param {Table[]} tables
   * @param {number} place 0 for the board, and then the pieces.
   * @returns {Figure | null} Nothing if writing it again could lose something.
   */
  static read(tables, place) {
    const figure = new Figure(tables[place], place ? "shape" : "board", GRIDS[gridOf(tables[0])]);
    const mayLieDown = textOf(tables[0], "moves").trim().toLowerCase() !== "fixed";
    const isSound = figure.#readCells(mayLieDown) && figure.#readOverlays();
    return isSound && volume(figure.size()) <= MOST_PLACES ? figure : null;
  }

  /** @param {boolean} mayLieDown */
  #readCells(mayLieDown) {
    const text = textOf(this.table, this.key);
    if (/^\s*\d/.test(text)) {
      this.#sides = this.grid === GRIDS.square ? sidesOf(text) : null;
      if (!this.#sides || volume(this.#sides) > MOST_PLACES) return false;
      if (mayLieDown && this.#sides[2] > 1 && this.#sides.includes(1))
        this.#thin = this.#sides.lastIndexOf(1);
    } else if (text.length > 4 * MOST_PLACES) return false;
    const all = this.#sides ? places(this.#sides).map((at) => ({ at, mark: "#" })) : slots(text, this.grid);
    const drawn = all.filter(({ mark }) => mark !== ".");
    const first = drawn.find(({ mark }) => mark !== "+") ?? drawn[0] ?? all[0];
    this.phase = first ? (first.at[0] + first.at[1] + Number(first.mark === "v")) % 2 : 0;
    this.isAllFree = /^\s*any\s*$/i.test(textOf(this.table, "empty")) && !text.includes("+");
    for (const [nth, { at: written, mark }] of drawn.entries()) {
      const at = this.#shown(written);
      if (!this.has(at) || (mark !== "+" && mark !== this.#mark(at))) return false;
      this.cells.set(`${at}`, { at, isGap: mark === "+" || this.isAllFree, nth });
    }
    return true;
  }

  #readOverlays() {
    for (const [key, property] of /** @type {const} */ ([
      ["colours", "colour"],
      ["given", "given"],
    ])) {
      for (const { at, mark } of slots(textOf(this.table, key), this.grid)) {
        if (mark === "." || this.#isFree(mark, key)) continue;
        const cell = this.cells.get(`${this.#shown(at)}`);
        if (!cell) return false;
        cell[property] = mark;
      }
    }
    const labels = textOf(this.table, "labels").match(/\S+/g) ?? [];
    for (const cell of this.cells.values()) cell.label = labels[cell.nth ?? 0];
    return labels.length === 0 || labels.length === this.cells.size;
  }

  /** Whether a mark in the picture of this key says nothing of its cell. @type {(mark: string, key: string) => boolean} */
  #isFree(mark, key) {
    return (key === "given" && this.grid === GRIDS.triangle ? "+^v" : "+#").includes(mark);
  }

  /** @type {(written: Place) => Place} */
  #shown(written) {
    return /** @type {Place} */ ([...written.toSpliced(this.#thin, 1), written[this.#thin]]);
  }

  /** @type {(shown: number[]) => Place} */
  #written(shown) {
    return /** @type {Place} */ (shown.slice(0, 2).toSpliced(this.#thin, 0, shown[2]));
  }

  /** @param {number[]} at */
  isEven(at) {
    return (at[0] + at[1] + this.phase) % 2 === 0;
  }

  /** Whether the grid has a place there. @param {Place} at */
  has(at) {
    return Boolean(this.#mark(at));
  }

  /** @param {Place} at */
  #mark(at) {
    return this.grid.mark(this.isEven(at));
  }

  size() {
    return sizeOf([...this.cells.values()].map(({ at }) => at));
  }

  /** Makes room before the first row or column. @param {0 | 1} axis */
  shift(axis) {
    const cells = [...this.cells.values()];
    for (const cell of cells) cell.at[axis] += 1;
    this.cells = new Map(cells.map((cell) => [`${cell.at}`, cell]));
    this.phase = 1 - this.phase;
  }

  /** Makes it a full box. The cells that were there keep their marks. @param {number[]} sides */
  fill(sides) {
    const box = places([sides[0], sides[1] * (this.grid.mark(false) ? 1 : 2), sides[2]]).filter((at) =>
      this.has(at),
    );
    this.cells = new Map(
      box.map((at) => [`${at}`, this.cells.get(`${at}`) ?? { at, isGap: this.isAllFree }]),
    );
    if (this.grid === GRIDS.square) [this.#sides, this.#thin] = [sides, 2];
  }

  /** The keys of its table that no longer say what it is. @returns {[string, Value | undefined][]} */
  changes() {
    const [all, size] = [[...this.cells.values()], this.size()];
    const old = (/** @type {string} */ key) => textOf(this.table, key);
    const inOrder = (/** @type {Cell[]} */ cells) =>
      cells.sort(({ at: a }, { at: b }) => a[2] - b[2] || a[0] - b[0] || a[1] - b[1]);
    // Among nothing but `+`, the first triangle would point up. With no mark, `empty` holds for every cell.
    const wouldFlip = this.grid === GRIDS.triangle && all.length > 0 && !this.isEven(inOrder(all)[0].at);
    const isUnmarked = all.every(({ isGap }) => isGap) && (this.isAllFree || wouldFlip);
    const isMarked = (/** @type {Cell} */ cell) => cell.isGap && !isUnmarked;
    const isBox = all.length === volume(size) && !all.some(isMarked) && this.#canBeWrittenAs(size);
    const cells = inOrder(all.map((cell) => (isBox ? { ...cell, at: this.#written(cell.at) } : cell)));
    /** @type {(key: string, mark: (cell: Cell) => string | undefined, meaning?: (mark: string) => string) => string} */
    const picture = (key, mark, meaning) => {
      const isStale = key === this.key ? /^\s*\d/.test(old(key)) : !isBox && this.#thin < 2;
      const marks = cells.map((cell) => ({ at: cell.at, mark: mark(cell) ?? "." }));
      return redrawn(isStale ? "" : old(key), marks, this, meaning);
    };
    /** @type {(key: string, property: "colour" | "given", none: string) => string | undefined} */
    const overlay = (key, property, none) => {
      const meaning = (/** @type {string} */ mark) => (this.#isFree(mark, key) ? none : mark);
      const text = picture(key, (cell) => cell[property] ?? none, meaning);
      return cells.some((cell) => cell[property]) || text === old(key) ? text : undefined;
    };
    const hasNoGapLeft = /any/i.test(old("empty")) && !all.some(({ isGap }) => isGap);
    const values = {
      [this.key]: isBox
        ? this.#size(size)
        : picture(this.key, (cell) => (isMarked(cell) ? "+" : this.#mark(cell.at))),
      colours: overlay("colours", "colour", "#"),
      given: overlay("given", "given", "."),
      labels: old("labels").trim() ? relabelled(old("labels"), cells) : old("labels"),
      empty: isUnmarked ? old("empty") || "any" : hasNoGapLeft ? undefined : old("empty"),
    };
    return Object.entries(values).filter(([key, value]) => (value ?? "") !== old(key));
  }

  /** Only what was a size stays one, and only if it would lie as it does now. @param {number[]} size */
  #canBeWrittenAs(size) {
    const isThin = (/** @type {number[]} */ sides) => sides[2] > 1 && sides.includes(1);
    if (!this.#sides) return false;
    return this.#thin < 2 ? size[2] === 1 : !isThin(size) || isThin(this.#sides);
  }

  /** In the form that it had. @param {number[]} size */
  #size(size) {
    const [sides, old] = [this.#written(size), textOf(this.table, this.key)];
    const text = (sides[2] > 1 || this.#sides?.[2] ? sides : sides.slice(0, 2)).join("x");
    return sidesOf(old)?.join("x") === text ? old : text;
  }
}
