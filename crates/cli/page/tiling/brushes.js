// What a stroke does to a figure.

/** @import {Stamp} from "../server.js" */
/** @import {Cell, Figure} from "./figure.js" */
/** @import {Place} from "./grids.js" */
/** @typedef {(figure: Figure, at: Place) => void} Touch */
/**
 * @typedef {object} Brush
 * @property {(figure: Figure, start: Place) => Touch | null} begin What a stroke from there does to each place.
 * @property {(figure: Figure, at: Place) => Place[]} [ghost] The places that a click there would change.
 */

/** @type {(changes: Partial<Cell>) => Touch} */
const marking = (changes) => (figure, at) => Object.assign(figure.cells.get(`${at}`) ?? {}, changes);

/** @type {(changes: Partial<Cell>) => Touch} */
const adding = (changes) => (figure, at) =>
  figure.has(at) &&
  figure.cells.set(`${at}`, {
    isGap: figure.isAllFree,
    ...figure.cells.get(`${at}`),
    at: [...at],
    ...changes,
  });

/** @type {Brush} */
export const CELLS = {
  begin: ({ cells }, start) =>
    cells.has(`${start}`) ? ({ cells }, at) => cells.delete(`${at}`) : adding({}),
};

/** @type {Brush} */
export const GAPS = {
  begin: ({ cells }, start) =>
    cells.get(`${start}`)?.isGap ? marking({ isGap: false }) : adding({ isGap: true }),
};

/** A stroke that starts on this mark takes it away. @type {(property: "colour" | "given", mark: string) => Brush} */
export const marker = (property, mark) => ({
  begin: ({ cells }, start) =>
    marking({ [property]: cells.get(`${start}`)?.[property] === mark ? undefined : mark }),
});

/**
 * Lays a whole piece with one click. A click on a given piece takes it away.
 * @type {(stamp: Stamp, form: Place[], misfit: () => void) => Brush}
 */
export function stamper({ label, hasCopies }, form, misfit) {
  const middle = [0, 1, 2].map((axis) => form.reduce((sum, at) => sum + at[axis], 0) / form.length);
  const offCentre = (/** @type {Place} */ at) => Math.hypot(...at.map((own, axis) => own - middle[axis]));
  const handles = form.toSorted((a, b) => offCentre(a) - offCentre(b));

  /** It is held by the cell nearest to its middle by which it fits. @type {(figure: Figure, at: Place) => Place[]} */
  function ghost(figure, at) {
    const isFree = (/** @type {Place} */ place) => {
      const cell = figure.cells.get(`${place}`);
      return cell && (!cell.given || (cell.given === label && !hasCopies));
    };
    const positions = handles
      .filter((handle) => figure.grid.hasLayers || ((handle[0] + handle[1]) % 2 === 0) === figure.isEven(at))
      .map((handle) =>
        form.map((own) => /** @type {Place} */ (own.map((n, axis) => n - handle[axis] + at[axis]))),
      );
    return figure.cells.get(`${at}`)?.given
      ? []
      : (positions.find((position) => position.every(isFree)) ?? []);
  }

  /** @type {Brush["begin"]} */
  function begin(figure, start) {
    const [taken, position] = [figure.cells.get(`${start}`)?.given, ghost(figure, start)];
    if (!taken && !position.length) {
      misfit();
      return null;
    }
    const lifted = taken ?? (hasCopies ? null : label);
    return (own) => {
      for (const cell of own.cells.values()) if (cell.given === lifted) cell.given = undefined;
      for (const at of position) marking({ given: label })(own, at);
    };
  }
  return { begin, ghost };
}
