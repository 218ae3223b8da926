// The pieces that are drawn, each with its name, its count and its cost.

import { arrange, button, hint, html, input, plural, tell } from "../dom.js";
import { textOf } from "./figure.js";
import { figureEditor } from "./figure-editor.js";

/** @import {Edit, Table, Value} from "../server.js" */
/** @import {Brush} from "./brushes.js" */
/** @import {Editing} from "./editor.js" */

/** A number stays one where no digit is lost. @type {(text: string) => string | number | undefined} */
export const typed = (text) => (`${Number(text)}` === text.trim() ? Number(text) : text.trim() || undefined);

/** @type {(text: string) => Value | undefined} */
export const typedCount = (text) =>
  /.[,-]/.test(text) ? text.split(/[,-]/).map((part) => typed(part) ?? "any") : typed(text);

/** @type {(table: Table) => string} */
export const shownCount = (table) => table.count?.join("-") ?? "";

/** What a count means, which depends on the board. @type {(table: Table, top: Table) => string} */
export function meaningOfCount({ count = ["1"] }, top) {
  const empty = textOf(top, "empty").trim();
  const hasGaps = empty ? empty !== "0" : textOf(top, "board").includes("+");
  const times = (/** @type {string} */ number) => (number === "1" ? "once" : plural(number, "time"));
  const [least, most = least] = count.map((word) => word.trim().toLowerCase());
  if (count.length === 1 && least === "any") return "any number of times";
  if (count.length > 2 || !/^\d+$/.test(least) || !/^(\d+|any)$/.test(most)) return "";
  if (count.length === 1)
    return hasGaps ? `exactly ${times(most)}, as cells may stay empty` : `at most ${times(most)}`;
  if (most === "any") return `at least ${times(least)}`;
  return least === most ? `exactly ${times(most)}` : `from ${least} to ${plural(most, "time")}`;
}

/** @type {(editing: Editing, brush: () => Brush | null) => {element: Element, learn(tables: Table[]): void, show(tables: Table[], taken: string[]): void}} */
export function pieceList({ draft, edit, set, draw }, brush) {
  const element = html("div", { class: "pieces" });
  /** One for each piece of the text, also while edits are waiting. @type {ReturnType<typeof card>[]} */
  let cards = [];

  let lastRemoval = "";

  /** The next piece takes the place of one that is removed, and so the second half of a double click. @param {MouseEvent} event */
  function isRepeat({ detail, screenX, screenY }) {
    const spot = `${screenX},${screenY}`;
    const repeats = detail > 1 || (detail > 0 && spot === lastRemoval);
    lastRemoval = repeats ? "" : spot;
    return repeats;
  }

  function card() {
    const place = () => (cards.includes(own) ? cards.indexOf(own) + 1 : undefined);
    const figure = figureEditor(4, brush, (change) => draw(place, change));
    /** @type {(label: string, key: string, read: (text: string) => Value | undefined, placeholder: string) => ReturnType<typeof input>} */
    const field = (label, key, read, placeholder) =>
      input(label, (text, box) => set(place, key, read(text), box), { placeholder, class: "short" });
    const name = field("Name", "name", (text) => text || undefined, "");
    const [count, cost] = [field("Count", "count", typedCount, "1"), field("Cost", "cost", typed, "")];
    const [legend, meaning] = [html("legend"), hint()];
    const remover = button("Remove", () => {}, { class: "quiet" });
    remover.addEventListener("click", (event) => isRepeat(event) || edit(removal));
    const fields = html("div", { class: "row" }, name.element, count.element, cost.element);

    /** @returns {Edit | undefined} */
    function removal() {
      const table = place();
      cards = cards.filter((other) => other !== own);
      return table ? { kind: "remove", table } : undefined;
    }

    /** @type {(tables: Table[], place: number, taken: string[]) => void} */
    function show(tables, place, taken) {
      const table = tables[place];
      const [called, used] = [textOf(table, "name"), meaningOfCount(table, tables[0])];
      const isShared =
        called &&
        (taken.includes(called) || tables.slice(1, place).some((other) => textOf(other, "name") === called));
      legend.textContent = `Piece ${place}`;
      remover.ariaLabel = `Remove piece ${place}`;
      meaning.textContent = (used && `Used ${used}. `) + (isShared ? "Another piece has this name." : "");
      tell(name, called, draft.author);
      tell(count, shownCount(table), draft.author);
      tell(cost, textOf(table, "cost"), draft.author);
      figure.show(tables, place);
    }
    const own = {
      element: html("fieldset", { class: "piece" }, legend, fields, meaning, figure.element, remover),
      show,
      text: "",
    };
    return own;
  }

  /** Where pieces have come or gone, those before and after keep their cards. @param {Table[]} tables */
  function learn([, ...pieces]) {
    const texts = pieces.map((table) => JSON.stringify(table));
    const most = Math.min(cards.length, texts.length);
    let [start, end] = [cards.length === texts.length ? most : 0, 0];
    while (start < most && cards[start].text === texts[start]) start += 1;
    while (start + end < most && cards.at(-1 - end)?.text === texts.at(-1 - end)) end += 1;
    cards.splice(start, cards.length - start - end, ...texts.slice(start, texts.length - end).map(card));
    for (const [place, own] of cards.entries()) own.text = texts[place];
  }

  /** @type {(tables: Table[], taken: string[]) => void} */
  function show(tables, taken) {
    for (const [place, own] of cards.entries()) own.show(tables, place + 1, taken);
    arrange(
      element,
      cards.map((own) => own.element),
    );
  }
  return { element, learn, show };
}
