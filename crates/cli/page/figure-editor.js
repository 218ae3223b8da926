// Draws one figure on its grid, by pointer or by keyboard.

import { button, fill, html, svg } from "./dom.js";
import { places } from "./figure.js";

/** @import {Cell, Figure, Place} from "./figure.js" */
/** @typedef {{kind: string, given: string, colour: string}} Tool */
/** What outlasts a redrawing of the whole editor. @typedef {{cursor: Place, size: number[]}} View */

export const COLOURS = { b: "black", w: "white", r: "red", g: "green", y: "yellow" };
/** The pixels from one column to the next, and from one row to the next. @type {Record<string, number[]>} */
const STEPS = { square: [30, 30], hexagon: [16, 27.7], triangle: [20, 34.6] };
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @type {(figure: Figure, at: Place) => number[][]} */
function corners(figure, at) {
  const [across, down] = STEPS[figure.grid];
  const up = figure.isEven(at);
  const shape = {
    square: [
      [0, 0],
      [1, 0],
      [1, 1],
      [0, 1],
    ],
    hexagon: [
      [1, 0],
      [2, 1 / 3],
      [2, 1],
      [1, 4 / 3],
      [0, 1],
      [0, 1 / 3],
    ],
    triangle: up
      ? [
          [1, 0],
          [2, 1],
          [0, 1],
        ]
      : [
          [0, 0],
          [2, 0],
          [1, 1],
        ],
  }[figure.grid];
  return (shape ?? []).map(([x, y]) => [(at[1] + x) * across + 2, (at[0] + y) * down + 2]);
}

/**
 * What a stroke that starts on this cell does to each. It takes away what the tool would add, if that is there.
 * @type {(tool: Tool, start: Cell | undefined) => (at: Place, cell: Cell | undefined) => Cell | undefined}
 */
function stroke({ kind, given, colour }, start) {
  if (kind === "gap") return (at, cell) => ({ at, ...cell, isGap: !start?.isGap });
  if (kind === "given")
    return (_, cell) => cell && { ...cell, given: start?.given === given ? undefined : given || undefined };
  if (kind === "colour")
    return (_, cell) => cell && { ...cell, colour: start?.colour === colour ? undefined : colour };
  return (at, cell) => (start ? undefined : (cell ?? { at }));
}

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
 * @param {string} name
 * @param {Figure} figure It is changed in place.
 * @param {View} view
 * @param {() => Tool} tool
 * @param {() => void} commit Is called after each stroke.
 */
export function figureEditor(name, figure, view, tool, commit) {
  const canvas = svg("svg", {
    class: "figure",
    tabindex: 0,
    role: "application",
    "data-key": name,
    "aria-label": `${name}. Arrow keys move, and Space draws.`,
  });
  const spoken = html("span", { class: "spoken", "aria-live": "polite" });
  const layers = html("div", { class: "row" });
  /** @type {ReturnType<typeof stroke> | null} */
  let painting = null;

  function draw() {
    const size = figure.size();
    const margins = [1, figure.grid === "square" ? 1 : 2, 0];
    if (!painting) view.size = view.size.map((side, axis) => Math.max(side, size[axis] + margins[axis]));
    const [across, down] = STEPS[figure.grid];
    const width = (view.size[1] + Number(figure.grid !== "square")) * across + 4;
    const height = (view.size[0] + (figure.grid === "hexagon" ? 1 / 3 : 0)) * down + 4;
    for (const [key, value] of Object.entries({ width, height, viewBox: `0 0 ${width} ${height}` }))
      canvas.setAttribute(key, `${value}`);
    if (!figure.has(view.cursor)) view.cursor[1] += view.cursor[1] ? -1 : 1;
    const shown = places(view.size.slice(0, 2))
      .map(([row, column]) => /** @type {Place} */ ([row, column, view.cursor[2]]))
      .filter((at) => figure.has(at));
    fill(
      canvas,
      ...shown.flatMap(drawCell),
      svg("polygon", { class: "cursor", points: `${corners(figure, view.cursor)}` }),
    );
  }

  /** @param {Place} at */
  function drawCell(at) {
    const [cell, points] = [figure.cells.get(`${at}`), corners(figure, at)];
    const isAbove = figure.cells.has(`${[at[0], at[1], at[2] - 1]}`);
    const kind = cell ? (cell.isGap ? "gap" : "cell") : isAbove ? "above" : "free";
    const [x, y] = [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
    const text =
      cell && ([cell.given, cell.colour].filter(Boolean).join(":") || cell.label || (cell.isGap && "+"));
    const attributes = { "data-colour": cell?.colour, "data-given": Boolean(cell?.given) };
    return [
      svg("polygon", { class: kind, points: `${points}`, "data-at": `${at}`, ...attributes }),
      text && svg("text", { x, y, ...attributes }, text),
    ];
  }

  function drawLayers() {
    const show = (/** @type {number} */ layer) => {
      view.cursor[2] = layer;
      view.size[2] = Math.max(view.size[2], layer + 1);
      draw();
      drawLayers();
      layers.querySelectorAll("button")[layer].focus();
    };
    const tab = (/** @type {unknown} */ _, /** @type {number} */ layer) =>
      button(`${layer + 1}`, () => show(layer), {
        "aria-pressed": `${layer === view.cursor[2]}`,
        "aria-label": `${name}: layer ${layer + 1}`,
      });
    const shift = (/** @type {0 | 1} */ axis) => {
      figure.shift(axis);
      draw();
      commit();
    };
    fill(
      layers,
      ...(figure.grid === "square"
        ? [
            ...Array.from({ length: view.size[2] }, tab),
            button("+ Layer", () => show(view.size[2]), { "aria-label": `${name}: add a layer` }),
          ]
        : []),
      button("↓", () => shift(0), { "aria-label": `${name}: add a row above`, title: "Add a row above" }),
      button("→", () => shift(1), {
        "aria-label": `${name}: add a column on the left`,
        title: "Add a column on the left",
      }),
    );
  }

  /** @param {Place} at */
  function paint(at) {
    painting ??= stroke(tool(), figure.cells.get(`${at}`));
    const cell = painting(at, figure.cells.get(`${at}`));
    if (cell) figure.cells.set(`${at}`, cell);
    else figure.cells.delete(`${at}`);
    view.cursor = [...at];
  }

  function finish() {
    if (!painting) return;
    painting = null;
    draw();
    commit();
  }

  let last = [0, 0];
  /** A quick hand skips cells, so the way from the last point is painted too. @param {PointerEvent} event */
  function follow({ clientX, clientY }) {
    const steps = Math.ceil(Math.hypot(clientX - last[0], clientY - last[1]) / 6) || 1;
    for (let step = 1; step <= steps; step++) {
      const [x, y] = [clientX, clientY].map((end, axis) => last[axis] + ((end - last[axis]) * step) / steps);
      const under = document.elementFromPoint(x, y);
      const at = canvas.contains(under) && under?.getAttribute("data-at");
      if (at) paint(/** @type {Place} */ (at.split(",").map(Number)));
    }
    last = [clientX, clientY];
    draw();
  }

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    last = [event.clientX, event.clientY];
    follow(event);
  });
  canvas.addEventListener(
    "pointermove",
    (event) => canvas.hasPointerCapture(event.pointerId) && follow(event),
  );
  canvas.addEventListener("pointerup", finish);
  canvas.addEventListener("pointercancel", finish);
  canvas.addEventListener("keydown", (event) => {
    const [cursor, step] = [view.cursor, ARROWS[event.key]];
    if (step) {
      const stride = figure.grid === "hexagon" ? 2 : 1;
      for (const axis of [0, 1])
        cursor[axis] = Math.min(
          Math.max(cursor[axis] + step[axis] * (axis ? stride : 1), 0),
          view.size[axis] - 1,
        );
      draw();
    } else if (event.key === " " || event.key === "Enter") {
      paint([...cursor]);
      finish();
    } else return;
    event.preventDefault();
    spoken.textContent = describe(view.cursor, figure.cells.get(`${view.cursor}`));
  });
  draw();
  drawLayers();
  return html("div", { class: "figure-editor" }, canvas, layers, spoken);
}
