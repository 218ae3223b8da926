// What is drawn on the board: cells, gaps, given pieces or colours.

import { announce, arrange, button, checkbox, fill, hint, html, segments, select, svg } from "../dom.js";
import { fetchAll } from "../server.js";
import { CELLS, GAPS, marker, stamper } from "./brushes.js";
import { corners, GRIDS, sizeOf } from "./grids.js";

/** @import {Draft} from "../draft.js" */
/** @import {Stamp} from "../server.js" */
/** @import {Brush} from "./brushes.js" */
/** @import {Grid, Place} from "./grids.js" */

const TOOLS = { cell: "Cells", gap: "Gaps", given: "Given", colour: "Colours", scroll: "Scroll" };
const COLOURS = { b: "black", w: "white", r: "red", g: "green", y: "yellow" };
const GIVING = "Click the board to lay the piece, or a laid piece to lift it. Its name must be one letter.";

/** With its layers side by side. @type {(grid: Grid, form: Place[]) => Element} */
function thumbnail(grid, form) {
  const pitch = Math.max(...form.map((at) => at[1])) + 1.5;
  const outlines = form.map(([row, column, layer]) =>
    corners(grid, [row + layer * (grid.slant ?? 0), column + layer * pitch], (row + column) % 2 === 0),
  );
  const [width, height] = [0, 1].map((axis) => Math.max(...outlines.flat().map((at) => at[axis])) + 4);
  const cells = outlines.map((points) => svg("polygon", { points: `${points}` }));
  return svg("svg", { viewBox: `-2 -2 ${width} ${height}`, "aria-hidden": "true" }, ...cells);
}

/** @param {Draft} draft */
export function drawingTools(draft) {
  let [kind, grid, chosen, turns, readText] = ["cell", GRIDS.square, "", 0, ""];
  /** @type {Stamp[]} */
  let stamps = [];
  const tabs = segments("What to draw", TOOLS, (own) => {
    kind = own;
    show(grid);
  });
  const colour = select("Colour", COLOURS, () => {});
  const byCell = checkbox("Cell by cell", () => {});
  const palette = html("div", { class: "row palette", role: "group", "aria-label": "Piece to give" });
  const turn = () => choose(chosen, turns + 1);
  const giving = html(
    "div",
    { class: "stack" },
    html("div", { class: "row" }, button("Turn", turn), byCell.element),
    palette,
    hint(GIVING),
  );
  const options = html("div");

  /** @param {Stamp} stamp */
  const formOf = ({ label, forms }) => forms[label === chosen ? turns % forms.length : 0];

  /** @type {(label: string, times: number) => void} */
  function choose(label, times) {
    [chosen, turns] = [label, times];
    for (const [place, stamp] of stamps.entries()) {
      const own = fill(palette.children[place], thumbnail(grid, formOf(stamp)), stamp.label);
      own.ariaPressed = `${stamp.label === chosen}`;
    }
  }

  async function readStamps() {
    if (kind !== "given" || readText === draft.puzzle.text) return;
    readText = draft.puzzle.text;
    // A fault among the given pieces is mended with this very tool.
    const all = (await fetchAll({ stamps: readText })).stamps ?? stamps;
    const usable = all.filter(({ forms }) => forms.length);
    for (const { forms } of usable) forms.sort((a, b) => sizeOf(a)[2] - sizeOf(b)[2]);
    if (JSON.stringify(usable) === JSON.stringify(stamps)) return;
    stamps = usable;
    const pick = (/** @type {string} */ label) => (label === chosen ? turn() : choose(label, 0));
    fill(
      palette,
      ...stamps.map(({ label }) => button("", () => pick(label), { "aria-label": `Give ${label}` })),
    );
    choose(stamps.some(({ label }) => label === chosen) ? chosen : (stamps[0]?.label ?? ""), 0);
  }

  /** @param {Grid} own */
  function show(own) {
    if (own !== grid) [grid, stamps] = [own, []];
    if (!stamps.length) fill(palette);
    tabs.press(kind);
    tabs.element.dataset.tool = kind;
    arrange(options, { colour: [colour.element], given: [giving] }[kind] ?? []);
    if (kind === "given") draft.queue(readStamps);
  }

  /** @returns {Brush | null} */
  function forBoard() {
    if (kind !== "given") return kind === "gap" ? GAPS : forPiece();
    const stamp = stamps.find(({ label }) => label === chosen);
    if (stamp && byCell.box.checked) return marker("given", chosen);
    const misfit = () =>
      announce(stamp ? `${chosen} does not fit there. Try turning it.` : "There is no piece to give.");
    return stamper(stamp ?? { label: "", hasCopies: true, forms: [] }, stamp ? formOf(stamp) : [], misfit);
  }

  /** @returns {Brush | null} */
  const forPiece = () =>
    kind === "scroll" ? null : kind === "colour" ? marker("colour", colour.box.value) : CELLS;
  return { tabs: tabs.element, options, show, forBoard, forPiece };
}
