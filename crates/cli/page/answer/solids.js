// The surfaces of solid pieces.

/** @import {Data} from "../server.js" */
/**
 * @typedef {object} Face
 * @property {number[]} centre
 * @property {number[]} normal
 * @property {number[][]} corners
 * @property {boolean[]} isEdge Whether the piece ends or bends at the side that starts at each corner.
 * @property {boolean} isInside Whether another piece covers it in the whole.
 */

/** @type {(point: number[], axis: number, by: number) => number[]} */
const moved = (point, axis, by) => point.map((value, own) => (own === axis ? value + by : value));

/** Those of each piece. @type {(data: Data) => Face[][]} */
export function facesOf({ pieces = [] }) {
  const owners = new Map(pieces.flatMap(({ cells }, index) => cells.map((cell) => [`${cell}`, index])));
  const directions = [0, 1, 2].flatMap((axis) => [-1, 1].map((sign) => [axis, sign]));
  return pieces.map(({ cells }, index) => {
    const holds = (/** @type {number[]} */ point) => owners.get(`${point}`) === index;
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
            ([along, by]) =>
              !holds(moved(cell, along, by)) || holds(moved(moved(cell, along, by), axis, sign)),
          );
          const isInside = owners.has(`${moved(cell, axis, sign)}`);
          return { centre, corners, isEdge, isInside, normal: moved([0, 0, 0], axis, sign) };
        }),
    );
  });
}
