// The pictures in a tiling's text: reads their marks, and changes as little of them as it can.

import { places, sizeOf } from "./grids.js";

/** @import {Grid, Place} from "./grids.js" */
/** @typedef {{at: Place, mark: string}} Mark */

/** @param {string} picture */
const marginOf = (picture) =>
  (picture.match(/^[^\S\n]*(?=\S)/gm) ?? []).sort((a, b) => a.length - b.length)[0] ?? "";

/** Each character but the spaces, with its place in the text. @type {(picture: string, grid: Grid) => (Mark & {index: number})[]} */
export function slots(picture, grid) {
  const found = [];
  const indent = marginOf(picture).length;
  let [row, layer, start] = [0, 0, 0];
  for (const line of picture.split("\n")) {
    const characters = [...line.matchAll(/\S/gu)];
    for (const [nth, { 0: mark, index }] of characters.entries()) {
      const column = grid.hasLayers ? nth : [...line.slice(indent, index)].length;
      found.push({ at: /** @type {Place} */ ([row, column, layer]), mark, index: start + index });
    }
    [row, layer] = characters.length ? [row + 1, layer] : [0, layer + Number(row > 0)];
    start += line.length + 1;
  }
  return found;
}

/**
 * A picture with these marks. If the old one has a character in each place that changes, only those
 * change. Otherwise it is drawn anew, with the old margin and spacing.
 * @param {string} old
 * @param {Mark[]} marks One for each cell, which may be a dot.
 * @param {{grid: Grid, has(at: Place): boolean}} figure
 * @param {(mark: string) => string} meaning Marks that mean the same need no change.
 */
export function redrawn(old, marks, figure, meaning = (mark) => mark) {
  const wanted = new Map(marks.map(({ at, mark }) => [`${at}`, mark]));
  const existing = slots(old, figure.grid);
  const taken = new Set(existing.map(({ at }) => `${at}`));
  if (existing.length && marks.every(({ at, mark }) => mark === "." || taken.has(`${at}`))) {
    let [text, copied] = ["", 0];
    for (const { at, mark, index } of existing) {
      const own = wanted.get(`${at}`) ?? ".";
      text += old.slice(copied, index) + (meaning(own) === meaning(mark) ? mark : own);
      copied = index + mark.length;
    }
    return text + old.slice(copied);
  }
  // A single row of hexagons would lose its indent.
  const least = figure.grid.mark(false) ? 1 : 2;
  const [rows, columns, layers] = sizeOf(marks.map(({ at }) => at)).map((side, axis) =>
    axis < 2 ? Math.max(side, least) : side,
  );
  const between = figure.grid.hasLayers && /\S +\S/.test(old) ? " " : "";
  const margin = marginOf(old);
  const lines = places([rows, 1, layers]).map(([row, , layer]) => {
    const line = places([1, columns]).map(([, column]) => {
      const at = /** @type {Place} */ ([row, column, layer]);
      return wanted.get(`${at}`) ?? (figure.has(at) ? "." : " ");
    });
    return (layer && !row ? "\n" : "") + margin + line.join(between).trimEnd();
  });
  const end = old.includes("\n") ? old.slice(old.trimEnd().length) : old && lines.length === 1 ? "" : "\n";
  return lines.join("\n") + end;
}

/**
 * A word for each cell. Those that were neighbours keep the spaces between them.
 * @param {string} old
 * @param {{at: Place, label?: string, nth?: number}[]} cells In reading order. `nth` is the place of a word in `old`.
 */
export function relabelled(old, cells) {
  const gaps = old.split(/\S+/);
  const words = cells.map(({ at, label = "-", nth }, place) => {
    const next = cells[place + 1];
    if (!next) return label;
    if (nth !== undefined && next.nth === nth + 1) return label + gaps[nth + 1];
    const isInRow = next.at[0] === at[0] && next.at[2] === at[2];
    return label + (isInRow || !old.includes("\n") ? " " : `\n${marginOf(old)}`);
  });
  return gaps[0] + words.join("") + gaps.at(-1);
}
