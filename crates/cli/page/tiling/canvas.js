// Shows one layer of a figure, and takes strokes on it by pointer or by keyboard.

import { fill, html, svg } from "../dom.js";
import { corners, places } from "./grids.js";

/** @import {Brush, Touch} from "./brushes.js" */
/** @import {Cell, Figure} from "./figure.js" */
/** @import {Place} from "./grids.js" */
/** @typedef {(figure: Figure) => void} Change */

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const MARGIN = 2;

/** @type {(at: Place, cell: Cell | undefined) => string} */
function describe(at, cell) {
  const state = cell
    ? [
        cell.isGap ? "may stay empty" : "cell",
        cell.label,
        cell.given && `given ${cell.given}`,
        cell.colour && `colour ${cell.colour}`,
      ]
    : ["no cell"];
  return `Row ${at[0] + 1}, column ${at[1] + 1}: ${state.filter(Boolean).join(", ")}`;
}

/**
 * @param {Figure} figure Strokes change it at once, long before they are in the text.
 * @param {number} side The rows and columns of an empty one.
 * @param {() => Brush | null} brush
 * @param {(change: Change) => void} commit Gets each stroke, to be made again on the figure in the text.
 */
export function figureCanvas(figure, side, brush, commit) {
  const element = svg("svg", { class: "figure", tabindex: 0, role: "application" });
  const spoken = html("span", { class: "spoken", "aria-live": "polite" });
  const pointers = svg("g", { class: "pointers" });
  /** @type {Map<string, Element>} */
  const drawn = new Map();
  /** It never shrinks under the hand. */
  let size = [0, 0];
  /** @type {Place} */
  let cursor = [0, 0, 0];
  /** @type {{touch: Touch, places: Place[]} | null} */
  let stroke = null;
  let zoom = 0;

  /** @type {(at: number[], kind: string, more?: object) => Element} */
  const polygon = (at, kind, more) =>
    svg("polygon", { class: kind, points: `${corners(figure.grid, at, figure.isEven(at))}`, ...more });

  function draw() {
    const { hasLayers, steps, slant = 0 } = figure.grid;
    const [least, own] = [[side, hasLayers ? side : 2 * side - 1], figure.size()];
    size = [1, hasLayers ? 1 : 2].map((room, axis) => Math.max(size[axis], least[axis], own[axis] + room));
    if (!figure.has(cursor)) cursor[1] += cursor[1] ? -1 : 1;
    const far = corners(figure.grid, [size[0] - 1 + slant, size[1] - 1 + slant], true);
    const [width, height] = [0, 1].map((axis) => Math.max(...far.map((at) => at[axis])) + 2 * MARGIN);
    const [left, top] = steps.map((step) => -slant * step - MARGIN);
    element.setAttribute("viewBox", `${left} ${top} ${width} ${height}`);
    element.style.width = `${width * (zoom || 1)}px`;
    element.style.maxWidth = zoom ? "none" : "100%";
    const below = [...figure.cells.values()].filter(({ at }) => at[2] === cursor[2] - 1);
    const layer = places(size).map(([row, column]) => /** @type {Place} */ ([row, column, cursor[2]]));
    drawn.clear();
    fill(
      element,
      ...below.map(({ at }) => polygon([at[0] - slant, at[1] - slant], "below")),
      ...layer.filter((at) => figure.has(at)).map(drawCell),
      pointers,
    );
    drawPointers(cursor, element.matches(":focus-visible"));
  }

  /** @param {Place} at */
  function drawCell(at) {
    const [cell, points] = [figure.cells.get(`${at}`), corners(figure.grid, at, figure.isEven(at))];
    const [x, y] = [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
    const text =
      cell && ([cell.given, cell.colour].filter(Boolean).join(":") || cell.label || (cell.isGap && "+"));
    const marks = { "data-colour": cell?.colour, "data-given": cell?.given };
    const shape = polygon(at, cell ? (cell.isGap ? "gap" : "cell") : "free", {
      "data-at": `${at}`,
      ...marks,
    });
    const group = svg("g", {}, shape, text && svg("text", { x, y, ...marks }, text));
    drawn.set(`${at}`, group);
    return group;
  }

  /** @type {(at: Place | null, hasGhost?: boolean) => void} */
  function drawPointers(at, hasGhost = true) {
    const ghost = (at && hasGhost && brush()?.ghost?.(figure, at)) || [];
    const shown = ghost.map((place) => polygon(place, place[2] === cursor[2] ? "ghost" : "ghost elsewhere"));
    fill(pointers, ...shown, polygon(cursor, "cursor"));
  }

  /** @param {Place} at */
  function paint(at) {
    const touch = stroke?.touch ?? brush()?.begin(figure, at);
    cursor = [...at];
    if (!touch || `${stroke?.places.at(-1)}` === `${at}`) return;
    stroke ??= { touch, places: [] };
    stroke.places.push(at);
    touch(figure, at);
    drawn.get(`${at}`)?.replaceWith(drawCell(at));
  }

  function finish() {
    if (!stroke) return;
    const [{ touch, places }, { grid }] = [stroke, figure];
    stroke = null;
    draw();
    commit((own) => {
      if (own.grid === grid) for (const at of places) touch(own, at);
    });
  }

  /** @type {(x: number, y: number) => Place | null} */
  function placeAt(x, y) {
    const under = document.elementFromPoint(x, y);
    const at = element.contains(under) && under?.getAttribute("data-at");
    return at ? /** @type {Place} */ (at.split(",").map(Number)) : null;
  }

  let last = [0, 0];
  /** A quick hand skips cells, so the way from the last point is painted too. @param {PointerEvent} event */
  function follow({ clientX, clientY }) {
    const steps = Math.ceil(Math.hypot(clientX - last[0], clientY - last[1]) / 4) || 1;
    for (let step = 1; step <= steps; step++) {
      const [x, y] = [clientX, clientY].map((end, axis) => last[axis] + ((end - last[axis]) * step) / steps);
      const at = placeAt(x, y);
      if (at) paint(at);
    }
    last = [clientX, clientY];
  }

  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !brush()) return;
    element.setPointerCapture(event.pointerId);
    // The browser would scroll the figure into view, and so from under the pointer.
    element.focus({ preventScroll: true });
    last = [event.clientX, event.clientY];
    follow(event);
  });
  element.addEventListener("mousedown", (event) => event.preventDefault());
  element.addEventListener("pointermove", (event) => {
    if (element.hasPointerCapture(event.pointerId)) follow(event);
    else if (brush()?.ghost) drawPointers(placeAt(event.clientX, event.clientY));
  });
  element.addEventListener("pointerleave", () => drawPointers(null));
  element.addEventListener("pointerup", finish);
  element.addEventListener("pointercancel", finish);
  element.addEventListener("keydown", (event) => {
    const step = ARROWS[event.key];
    if (step) {
      const strides = [1, figure.grid.mark(false) ? 1 : 2];
      for (const axis of [0, 1])
        cursor[axis] = Math.min(Math.max(cursor[axis] + step[axis] * strides[axis], 0), size[axis] - 1);
      if (!figure.has(cursor)) cursor[1] += cursor[1] ? -1 : 1;
      drawPointers(cursor);
      pointers.lastElementChild?.scrollIntoView({ block: "nearest", inline: "nearest" });
    } else if (event.key === " " || event.key === "Enter") {
      paint([...cursor]);
      finish();
    } else return;
    event.preventDefault();
    spoken.textContent = describe(cursor, figure.cells.get(`${cursor}`));
  });

  return {
    element,
    spoken,
    layer: () => cursor[2],
    layers: () => Math.max(figure.size()[2], cursor[2] + 1),
    /** A stroke under way keeps its figure. Its own end brings the next. @param {Figure} next */
    show(next) {
      if (stroke) return;
      figure = next;
      draw();
    },
    /** @param {number} layer */
    showLayer(layer) {
      cursor[2] = layer;
      draw();
    },
    /** @param {Change} change */
    change(change) {
      change(figure);
      draw();
      commit(change);
    },
    /** With no factor it fits its place. @param {number} factor */
    zoom(factor) {
      const now = element.getBoundingClientRect().width / element.viewBox.baseVal.width;
      zoom = factor && Math.min(Math.max(now * factor, 0.1), 4);
      draw();
    },
  };
}
