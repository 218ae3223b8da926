// The surfaces of solid pieces, on any grid. The server says what shapes the cells have.

/** @import {Solid} from "../server.js" */
/**
 * @typedef {object} Face A whole ball has neither corners nor a normal.
 * @property {number[]} centre
 * @property {number[]} [normal]
 * @property {number[][]} corners
 * @property {boolean[]} isEdge Whether the piece ends or bends at the side that starts at each corner.
 * @property {boolean} isInside Whether another piece covers it in the whole.
 */

/** @type {(point: number[], by: number[], times?: number) => number[]} */
export const plus = (point, by, times = 1) => [0, 1, 2].map((axis) => point[axis] + times * by[axis]);

/** @type {(points: number[][]) => number[]} */
export const middle = (points) =>
  points.reduce((sum, point) => plus(sum, point, 1 / points.length), [0, 0, 0]);

/** From rows, columns and layers to space. @type {(solid: Solid, point: number[]) => number[]} */
export const inSpace = ({ axes }, point) =>
  axes.reduce((sum, axis, nth) => plus(sum, axis, point[nth]), [0, 0, 0]);

/** The same for points that are one but for their rounding. @param {number[]} point */
const keyOf = (point) => `${point.map((own) => Math.round(own * 97))}`;

/** Those of each piece. @type {(solid: Solid) => Face[][]} */
export function facesOf(solid) {
  const owners = new Map(
    solid.pieces.flatMap((cells, index) => cells.map((cell) => [`${cell.slice(0, 3)}`, index])),
  );
  return solid.pieces.map((cells, index) => {
    /** @type {Omit<Face, "isEdge">[]} */
    const faces = [];
    for (const cell of cells) {
      const [origin, shape] = [inSpace(solid, cell), solid.shapes[cell[3]]];
      if (!shape.length) faces.push({ centre: origin, corners: [], isInside: false });
      for (const { beyond, normal, corners: offsets } of shape) {
        const [owner, corners] = [owners.get(`${plus(cell, beyond)}`), offsets.map((by) => plus(origin, by))];
        if (owner !== index)
          faces.push({ centre: middle(corners), normal, corners, isInside: owner !== undefined });
      }
    }
    // A side that two faces in one plane share is no edge.
    const sides = faces.map(({ corners, normal = [] }) =>
      corners.map((corner, nth) => keyOf([...plus(corner, corners[(nth + 1) % corners.length]), ...normal])),
    );
    const [seen, shared] = [new Set(), new Set()];
    for (const side of sides.flat()) (seen.has(side) ? shared : seen).add(side);
    return faces.map((face, nth) => ({ ...face, isEdge: sides[nth].map((side) => !shared.has(side)) }));
  });
}
