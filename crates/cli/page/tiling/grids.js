// The grids that a tiling can be drawn on.

/** @typedef {[row: number, column: number, layer: number]} Place */
/**
 * @typedef {object} Grid
 * @property {string} title
 * @property {string} sets
 * @property {string} blank The text of a new puzzle.
 * @property {boolean} hasLayers If not, its columns are half a cell wide, and a space in a picture is one.
 * @property {number[]} steps The pixels from one column to the next, and from one row to the next.
 * @property {(isEven: boolean) => number[][]} outline That of a cell, in columns and rows.
 * @property {(isEven: boolean) => string | undefined} mark That of a cell in a picture, if the grid has one there.
 * @property {number} [slant] How far each layer lies right of and below the one under it.
 */

/** @type {(text: string) => number[][]} */
const points = (text) => text.split(" ").map((point) => point.split(",").map(Number));

/** @type {Record<string, Grid>} */
export const GRIDS = {
  square: {
    title: "Squares and cubes",
    sets: "monominoes dominoes trominoes tetrominoes pentominoes hexominoes tricubes tetracubes pentacubes soma",
    blank: 'board = """\n####\n####\n####\n"""\n',
    hasLayers: true,
    steps: [30, 30],
    outline: () => points("0,0 1,0 1,1 0,1"),
    mark: () => "#",
  },
  hexagon: {
    title: "Hexagons",
    sets: "monohexes dihexes trihexes tetrahexes pentahexes hexahexes",
    blank: 'grid = "hexagon"\nboard = """\n # #\n# # #\n # #\n"""\n',
    hasLayers: false,
    steps: [16, 27.7],
    outline: () => points("1,0 2,1 2,3 1,4 0,3 0,1").map(([x, y]) => [x, y / 3]),
    mark: (isEven) => (isEven ? "#" : undefined),
  },
  triangle: {
    title: "Triangles",
    sets: "moniamonds diamonds triamonds tetriamonds pentiamonds hexiamonds heptiamonds",
    blank: 'grid = "triangle"\nboard = """\n^v^v^\nv^v^v\n"""\n',
    hasLayers: false,
    steps: [20, 34.6],
    outline: (isEven) => points(isEven ? "1,0 2,1 0,1" : "0,0 2,0 1,1"),
    mark: (isEven) => (isEven ? "^" : "v"),
  },
  sphere: {
    title: "Spheres",
    sets: "",
    blank: 'grid = "sphere"\nboard = """\n###\n###\n###\n\n##\n##\n\n#\n"""\n',
    hasLayers: true,
    steps: [34, 34],
    outline: () =>
      places([1, 24]).map(([, nth]) =>
        [Math.cos, Math.sin].map((wave) => (1 + wave((nth * Math.PI) / 12)) / 2),
      ),
    mark: () => "#",
    slant: 0.5,
  },
};

/** @type {(size: number[]) => Place[]} Those of a box, in reading order. */
export function places([rows, columns, layers = 1]) {
  return Array.from({ length: rows * columns * layers }, (_, n) => [
    Math.floor(n / columns) % rows,
    n % columns,
    Math.floor(n / columns / rows),
  ]);
}

/** @type {(all: Place[]) => number[]} The rows, columns and layers up to the last of them. */
export const sizeOf = (all) =>
  [0, 1, 2].map((axis) => all.reduce((most, at) => Math.max(most, at[axis]), 0) + 1);

/** @type {(text: string) => number[] | null} The sides in a size such as `6x10`. */
export function sidesOf(text) {
  const sides = text.split(/[x×]/i).map((side) => (/^\s*\d+\s*$/.test(side) ? Number(side) : 0));
  return sides.every(Boolean) && [2, 3].includes(sides.length) ? sides : null;
}

/** @type {(grid: Grid, at: number[], isEven: boolean) => number[][]} In pixels. */
export const corners = ({ outline, steps }, [row, column], isEven) =>
  outline(isEven).map(([x, y]) => [(column + x) * steps[0], (row + y) * steps[1]]);
