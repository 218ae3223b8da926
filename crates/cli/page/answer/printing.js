// The pieces of a solution, for a 3D printer.

import { button, download, fill, fromBase64, hint, html, input, sentence } from "../dom.js";
import { fetchAll } from "../server.js";

/** @import {Puzzle} from "../server.js" */

/**
 * @param {() => {puzzle: Puzzle, options: number[], priced: boolean, name: string}} shown The solution on the screen.
 */
export function printing(shown) {
  const [cell, clearance] = ["Cell, in mm", "Clearance, in mm"].map((label, nth) =>
    input(label, () => fill(said), {
      size: 10,
      inputmode: "decimal",
      "data-own-undo": true,
      placeholder: nth ? "cell / 50" : "10",
    }),
  );
  const said = html("div", { "aria-live": "polite" });
  const fail = (/** @type {string} */ message) =>
    fill(said, html("p", { class: "message fault" }, sentence(message)));

  async function print() {
    const { puzzle, options, priced, name } = shown();
    const sizes = [cell, clearance].map(({ box }) =>
      box.value.trim() ? Number(box.value.replace(",", ".")) : undefined,
    );
    if (!sizes.every((size) => Number.isFinite(size ?? 0)))
      return void fail("type each size as a number, such as 12.5");
    const question = { kind: "stl", options, priced, cell: sizes[0], clearance: sizes[1] };
    const { stl, note, fault } = await fetchAll({ ask: { puzzle, question } });
    if (fault) fail(fault.message);
    else fill(said, note && hint(sentence(note)));
    if (stl) download(`${name}.stl`, fromBase64(stl));
  }
  const controls = html(
    "div",
    { class: "row" },
    cell.element,
    clearance.element,
    button("Download STL", print),
  );
  return html(
    "details",
    {},
    html("summary", {}, "Print in 3D"),
    html("div", { class: "stack" }, controls, said),
  );
}
