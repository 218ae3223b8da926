// A solid solution as the eye sees it: flat shapes, the farthest first.

import { facesOf } from "./solids.js";

/** @import {Data} from "../server.js" */
/** @import {Shifts} from "./player.js" */
/** @typedef {{turn: number, tilt: number, apart: number}} Angle */
/** @typedef {{points: number[][], edges: number[][][], colour: string, label?: {text: string, at: number[], size: number}}} Shape */

/** The side of the square that the shapes fill, around 0. */
export const SIDE = 400;

/** @type {(points: number[][]) => number[]} */
const middle = (points) =>
  [0, 1, 2].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);

/** @param {Data} data */
export const isSolid = ({ pieces }) => pieces?.[0]?.cells?.[0]?.length === 3;

/** From rows, columns and layers to right, down, and towards the eye. Layers run upwards. @param {Angle} angle */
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
 * @param {Data} data
 * @param {string[]} colours Of each piece, as `#rrggbb`.
 */
export function scene(data, colours) {
  const all = facesOf(data);
  const centre = middle(all.flat().map((face) => face.centre));
  const parts = all.map((faces, index) => ({
    faces,
    name: data.pieces?.[index].name ?? "",
    offset: middle(faces.map((face) => face.centre)).map((own, axis) => own - centre[axis]),
  }));

  /** @type {(angle: Angle, shifts?: Shifts) => Shape[]} */
  return (angle, shifts) => {
    const [seen, isClosed] = [camera(angle), !angle.apart && !shifts];
    const moves = parts.map(({ offset }, index) =>
      offset.map((own, axis) => (own * angle.apart) / 40 - centre[axis] + (shifts?.[index]?.[axis] ?? 0)),
    );
    /** @type {(point: number[], index: number) => number[]} */
    const placed = (point, index) => point.map((own, axis) => own + moves[index][axis]);
    const reach = parts.reduce(
      (most, { faces }, index) =>
        faces.reduce((most, face) => Math.max(most, Math.hypot(...placed(face.centre, index))), most),
      0,
    );
    const scale = (SIDE / 2 - 5) / (reach + 0.71);
    const shapes = parts.flatMap(({ faces, name }, index) =>
      faces
        .filter(
          (face) => shifts?.[index] !== null && !(isClosed && face.isInside) && seen(face.normal)[2] > 0.01,
        )
        .map((face) => {
          const pixel = (/** @type {number[]} */ point) =>
            seen(placed(point, index)).map((own) => own * scale);
          const [[x, y, depth], [across, down, facing]] = [pixel(face.centre), seen(face.normal)];
          const points = face.corners.map((corner) => pixel(corner).slice(0, 2));
          const size = (scale * facing * 0.8) / Math.max(2, name.length);
          return {
            depth,
            points,
            edges: points.flatMap((point, side) =>
              face.isEdge[side] ? [[point, points[(side + 1) % points.length]]] : [],
            ),
            colour: shaded(colours[index], 0.82 - 0.2 * down - 0.1 * across),
            label: size > 4 ? { text: name, at: [x, y], size } : undefined,
          };
        }),
    );
    return shapes.sort((a, b) => a.depth - b.depth);
  };
}
