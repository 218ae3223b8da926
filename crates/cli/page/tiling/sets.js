// The ready sets of pieces, and the names that they take up.

import { arrange, checkbox, html, input, tell } from "../dom.js";
import { fetchAll } from "../server.js";
import { gridOf } from "./figure.js";
import { GRIDS } from "./grids.js";
import { meaningOfCount, shownCount, typedCount } from "./pieces.js";

/** @import {Table} from "../server.js" */
/** @import {Editing} from "./editor.js" */

/** @param {Table} top */
const setsOf = (top) => (top.set ?? []).map((name) => name.trim().toLowerCase());

/** @type {Map<string, string[]>} */
const knownNames = new Map();

/** Those of the pieces of its sets. They are asked of a puzzle with nothing else, which has no fault. @param {Table} top */
export async function namesInSets(top) {
  if (!top.set?.length) return [];
  const grid = gridOf(top);
  const keys = { grid, board: GRIDS[grid].mark(true), set: top.set, moves: top.moves?.[0] ?? "real" };
  const text = Object.entries(keys)
    .map(([key, value]) => `${key} = ${JSON.stringify(value)}\n`)
    .join("");
  const names = knownNames.get(text) ?? (await fetchAll({ stamps: text })).stamps?.map(({ label }) => label);
  if (names) knownNames.set(text, names);
  return names ?? [];
}

/** @param {Editing} editing */
export function setControls({ draft, edit, set }) {
  const boxes = html("div", { class: "row", role: "group", "aria-label": "Sets of pieces" });
  const meaning = html("p", { class: "hint meaning" });
  const count = input("Count of each", (text, box) => set(() => 0, "count", typedCount(text), box), {
    placeholder: "1",
    size: 8,
  });
  const without = input(
    "Leave out",
    (text, box) => set(() => 0, "without", text.match(/[^\s,]+/g) ?? undefined, box),
    { placeholder: "X, I", size: 8 },
  );
  /** @type {Map<string, ReturnType<typeof checkbox>>} */
  const toggles = new Map();

  /** @param {string} name */
  const toggle = (name) =>
    checkbox(name, (isOn) =>
      edit(([top]) => {
        const next = [...setsOf(top).filter((other) => other !== name), ...(isOn ? [name] : [])];
        const values = {
          set: next.length > 1 ? next : next[0],
          ...(!next.length && { count: undefined, without: undefined }),
        };
        return { kind: "set", table: 0, values: Object.entries(values) };
      }),
    );

  /** @param {Table} top */
  function show(top) {
    const [sets, used] = [setsOf(top), meaningOfCount(top, top)];
    const shown = [...new Set([...GRIDS[gridOf(top)].sets.split(" ").filter(Boolean), ...sets])].map(
      (name) => {
        const own = toggles.get(name) ?? toggle(name);
        toggles.set(name, own);
        own.box.checked = sets.includes(name);
        return own.element;
      },
    );
    arrange(boxes, shown);
    element.hidden = !shown.length;
    tell(count, shownCount(top), draft.author);
    tell(without, top.without?.join(", ") ?? "", draft.author);
    count.box.disabled = !sets.length && !top.count;
    without.box.disabled = !sets.length && !top.without;
    meaning.textContent = used && `Each piece of a set is used ${used}.`;
  }
  const element = html(
    "div",
    { class: "stack" },
    boxes,
    html("div", { class: "row" }, count.element, without.element),
    meaning,
  );
  return { element, show };
}
