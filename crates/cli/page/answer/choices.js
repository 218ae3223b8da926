// A table of the counts for each choice of pieces, or of empty cells.

import { button, download, fill, hint, html, plural } from "../dom.js";

/** @import {Choice} from "../server.js" */

/** A browser is slow to lay out more. */
const MOST_ROWS = 1000;

/** @type {(choices: Choice[], by: string, name: () => string) => Element} */
export function choiceTable(choices, by, name) {
  const rising = choices.toSorted((a, b) => Number(BigInt(a.count) - BigInt(b.count)));
  const [rows, heading] = [html("tbody"), html("th", { scope: "col" })];

  function turn() {
    const isRising = heading.ariaSort !== "ascending";
    heading.ariaSort = isRising ? "ascending" : "descending";
    sorter.textContent = isRising ? "Solutions ↑" : "Solutions ↓";
    const row = (/** @type {Choice} */ { count, names }) =>
      html(
        "tr",
        {},
        html("td", {}, BigInt(count).toLocaleString("en")),
        html("td", {}, names.join(" ") || "none"),
      );
    fill(rows, ...(isRising ? rising : rising.toReversed()).slice(0, MOST_ROWS).map(row));
  }
  const sorter = button("", turn, { class: "quiet" });
  const head = html(
    "tr",
    {},
    fill(heading, sorter),
    html("th", { scope: "col" }, by === "gaps" ? "Empty cells" : "Pieces"),
  );
  const lines = () => rising.map(({ count, names }) => `${count}\t${names.join(" ")}\n`).join("");
  turn();
  return html(
    "div",
    { class: "stack" },
    html("div", { class: "choices", tabindex: 0 }, html("table", {}, html("thead", {}, head), rows)),
    choices.length > MOST_ROWS && hint(`This shows ${plural(MOST_ROWS, "row")}. The download has them all.`),
    html(
      "div",
      {},
      button("Download table", () => download(`${name()}-by-${by}.tsv`, lines())),
    ),
  );
}
