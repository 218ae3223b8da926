// A solid solution that can be turned, and drawn apart.

import { fill, html, labelled, svg } from "./dom.js";

/** @import {Piece} from "./server.js" */

/** More would not turn smoothly. */
const MOST_CUBES = 1500;

/** @type {(points: number[][]) => number[]} */
const middle = (points) =>
  [0, 1, 2].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
/** @type {(point: number[], axis: number, by: number) => number[]} */
const moved = (point, axis, by) => point.map((value, own) => (own === axis ? value + by : value));

/** @type {(pieces: Piece[]) => boolean} */
export function isSolid(pieces) {
  const cells = pieces.flatMap((piece) => piece.cells ?? []);
  return cells[0]?.length === 3 && cells.length <= MOST_CUBES;
}

/** The outer faces of a piece, each with those of its sides at which the piece ends or bends. @param {Piece} piece */
function faces({ cells }) {
  const own = new Set(cells.map(String));
  const holds = (/** @type {number[]} */ point) => own.has(`${point}`);
  const directions = [0, 1, 2].flatMap((axis) => [
    [axis, -1],
    [axis, 1],
  ]);
  return cells.flatMap((cell) =>
    directions
      .filter(([axis, sign]) => !holds(moved(cell, axis, sign)))
      .map(([axis, sign]) => {
        const [u, v, centre] = [(axis + 1) % 3, (axis + 2) % 3, moved(cell, axis, sign / 2)];
        const corners = [
          [-1, -1],
          [1, -1],
          [1, 1],
          [-1, 1],
        ].map(([i, j]) => moved(moved(centre, u, i / 2), v, j / 2));
        const isEdge = [
          [v, -1],
          [u, 1],
          [v, 1],
          [u, -1],
        ].map(
          ([along, by]) => !holds(moved(cell, along, by)) || holds(moved(moved(cell, along, by), axis, sign)),
        );
        return { centre, corners, isEdge, normal: moved([0, 0, 0], axis, sign) };
      }),
  );
}

/**
 * @param {Piece[]} pieces
 * @param {string[]} colours Of each piece, as `#rrggbb`.
 * @param {{turn: number, tilt: number, apart: number}} view It is changed in place, and so lasts from one solution to the next.
 */
export function solid(pieces, colours, view) {
  const centre = middle(pieces.flatMap((piece) => piece.cells));
  const parts = pieces.map((piece) => ({
    piece,
    faces: faces(piece),
    offset: middle(piece.cells).map((value, axis) => value - centre[axis]),
  }));
  const canvas = svg("svg", {
    class: "solid",
    viewBox: "-200 -200 400 400",
    role: "img",
    "aria-label": "The solution in three dimensions",
  });

  function draw() {
    const [turn, tilt] = [view.turn, view.tilt].map((degrees) => (degrees * Math.PI) / 180);
    /** Right, down, and towards the eye. Layers run upwards. @param {number[]} point */
    const seen = ([row, column, layer]) => {
      const near = row * Math.cos(turn) + column * Math.sin(turn);
      return [
        column * Math.cos(turn) - row * Math.sin(turn),
        near * Math.sin(tilt) - layer * Math.cos(tilt),
        near * Math.cos(tilt) + layer * Math.sin(tilt),
      ];
    };
    /** @type {(point: number[], offset: number[]) => number[]} */
    const placed = (point, offset) =>
      point.map((value, axis) => value - centre[axis] + (offset[axis] * view.apart) / 40);
    const reach = Math.max(
      ...parts.flatMap(({ piece, offset }) => piece.cells.map((cell) => Math.hypot(...placed(cell, offset)))),
    );
    const scale = 195 / (reach + 0.87);
    const shown = parts.flatMap(({ piece, faces, offset }, index) =>
      faces
        .filter((face) => seen(face.normal)[2] > 0.01)
        .map((face) => {
          const pixel = (/** @type {number[]} */ point) =>
            seen(placed(point, offset)).map((value) => value * scale);
          const [[x, y, depth], [across, down, facing]] = [pixel(face.centre), seen(face.normal)];
          const points = face.corners.map((corner) => pixel(corner).slice(0, 2));
          const light = 0.82 - 0.2 * down - 0.1 * across;
          const colour = `rgb(${colours[index]
            .slice(1)
            .match(/../g)
            ?.map((level) => Math.round(Number.parseInt(level, 16) * light))})`;
          const edges = points
            .map((point, side) => (face.isEdge[side] ? `M${point}L${points[(side + 1) % 4]}` : ""))
            .join("");
          const size = (scale * facing * 0.8) / Math.max(2, piece.name.length);
          const label = size > 4 && svg("text", { x, y, "font-size": size }, piece.name);
          return {
            depth,
            group: svg(
              "g",
              {},
              svg("polygon", { points: `${points}`, fill: colour, stroke: colour }),
              svg("path", { d: edges }),
              label,
            ),
          };
        }),
    );
    fill(canvas, ...shown.sort((a, b) => a.depth - b.depth).map((face) => face.group));
  }

  /** @type {(key: keyof typeof view, min: number, max: number) => HTMLInputElement} */
  const slider = (key, min, max) =>
    html("input", {
      type: "range",
      min,
      max,
      value: view[key],
      oninput: (event) => {
        view[key] = Number(event.target.value);
        draw();
      },
    });
  const [turn, tilt] = [slider("turn", 0, 360), slider("tilt", -90, 90)];
  canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
  canvas.addEventListener("pointermove", (event) => {
    if (!canvas.hasPointerCapture(event.pointerId)) return;
    turn.value = `${(view.turn - event.movementX + 360) % 360}`;
    tilt.value = `${view.tilt + event.movementY}`;
    Object.assign(view, { turn: Number(turn.value), tilt: Number(tilt.value) });
    draw();
  });
  draw();
  return html(
    "div",
    { class: "stack" },
    html("div", { class: "paper" }, canvas),
    html(
      "div",
      { class: "row sliders" },
      labelled("Turn", turn),
      labelled("Tilt", tilt),
      labelled("Explode", slider("apart", 0, 100)),
    ),
  );
}
