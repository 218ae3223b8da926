// A solid solution as the eye sees it: flat shapes, the farthest first.

import { facesOf, inSpace, middle, plus } from "./solids.js";

/** @import {Solid} from "../server.js" */
/** @import {Shifts} from "./player.js" */
/** @import {Face} from "./solids.js" */
/** @typedef {{turn: number, tilt: number, apart: number}} Angle */
/** @typedef {{points: number[][], edges: number[][][], colour: string, label?: {text: string, at: number[], size: number}}} Shape */

/** The side of the square that the shapes fill, around 0. */
export const SIDE = 400;

/** The outline of a ball. */
const CIRCLE = Array.from({ length: 32 }, (_, nth) =>
  [Math.cos, Math.sin].map((wave) => wave((nth * Math.PI) / 16) / 2),
);

/** From space to right, down, and towards the eye. Layers run upwards. @param {Angle} angle */
function camera({ turn, tilt }) {
  const [[cos, sin], [level, steep]] = [turn, tilt]
    .map((degrees) => (degrees * Math.PI) / 180)
    .map((radians) => [Math.cos(radians), Math.sin(radians)]);
  return (/** @type {number[]} */ [row, column, layer]) => {
    const near = row * cos + column * sin;
    return [column * cos - row * sin, near * steep - layer * level, near * level + layer * steep];
  };
}

/** @type {(colour: string, light: number) => string} */
const shaded = (colour, light) =>
  `rgb(${[1, 3, 5].map((at) => Math.round(Number.parseInt(colour.slice(at, at + 2), 16) * light))})`;

/**
 * @param {Solid} solid
 * @param {string[]} names Of each piece.
 * @param {string[]} colours Of each piece, as `#rrggbb`.
 */
export function scene(solid, names, colours) {
  const parts = facesOf(solid);
  const centre = middle(parts.flat().map((face) => face.centre));
  const offsets = parts.map((faces) => plus(middle(faces.map((face) => face.centre)), centre, -1));

  /** @type {(angle: Angle, shifts?: Shifts) => Shape[]} */
  return (angle, shifts) => {
    const [seen, isClosed] = [camera(angle), !angle.apart && !shifts];
    const moves = offsets.map((offset, index) =>
      plus(plus(inSpace(solid, shifts?.[index] ?? [0, 0, 0]), centre, -1), offset, angle.apart / 40),
    );
    const reach = parts.reduce(
      (most, faces, index) =>
        faces.reduce((most, { centre }) => Math.max(most, Math.hypot(...plus(centre, moves[index]))), most),
      0,
    );
    const scale = (SIDE / 2 - 5) / (reach + 0.71);

    /** @type {(face: Face, index: number) => Shape & {depth: number}} */
    function shapeOf({ centre, normal, corners, isEdge }, index) {
      const pixel = (/** @type {number[]} */ point) =>
        seen(plus(point, moves[index])).map((own) => own * scale);
      const [[x, y, depth], [across, down, facing]] = [pixel(centre), normal ? seen(normal) : [0, -0.9, 1]];
      const points = normal
        ? corners.map((corner) => pixel(corner).slice(0, 2))
        : CIRCLE.map(([right, below]) => [x + right * scale, y + below * scale]);
      const size = (scale * facing * (corners.length === 3 ? 0.4 : 0.8)) / Math.max(2, names[index].length);
      return {
        depth,
        points,
        edges: points.flatMap((point, side) =>
          isEdge[side] === false ? [] : [[point, points[(side + 1) % points.length]]],
        ),
        colour: shaded(colours[index], 0.82 - 0.2 * down - 0.1 * across),
        label: size > 4 ? { text: names[index], at: [x, y], size } : undefined,
      };
    }
    const isShown = (/** @type {Face} */ { isInside, normal }) =>
      !(isClosed && isInside) && (!normal || seen(normal)[2] > 0.01);
    return parts
      .flatMap((faces, index) =>
        shifts?.[index] === null ? [] : faces.filter(isShown).map((face) => shapeOf(face, index)),
      )
      .sort((a, b) => a.depth - b.depth);
  };
}
