// The puzzle's text, with its line numbers, and each fault marked in its place.

import { fill, html } from "./dom.js";
import { difference } from "./history.js";

/** @import {Draft} from "./draft.js" */
/** @import {Reading} from "./reading.js" */
/** @import {Fault} from "./server.js" */

/** @param {Draft} draft */
export function textEditor(draft) {
  // A text box cannot mark its own text, so a copy with marks lies behind it.
  const marks = html("pre", { class: "marks", "aria-hidden": "true" });
  const numbers = html("pre", { class: "numbers", "aria-hidden": "true" });
  const box = html("textarea", {
    "aria-label": "The puzzle's text",
    spellcheck: "false",
    autocapitalize: "off",
    wrap: "off",
  });
  const element = html("div", { class: "text-editor" }, numbers, html("div", {}, marks, box));
  let [shown, lines] = ["", 0];

  function scroll() {
    marks.scrollTo(box.scrollLeft, box.scrollTop);
    numbers.scrollTo(0, box.scrollTop);
  }
  box.addEventListener("input", () => draft.change({ text: box.value }, box));
  box.addEventListener("scroll", scroll);

  /** @type {(from: number, to: number, kind: string) => HTMLElement} */
  function mark(from, to, kind) {
    const own = html("mark", { class: kind }, box.value.slice(from, to) || " ");
    fill(marks, box.value.slice(0, from), own, `${box.value.slice(to)}\n\n\n`);
    scroll();
    return own;
  }

  /** Scrolls a mark to the middle of the box, unless it is in sight. @param {HTMLElement} place */
  function reveal({ offsetLeft: left, offsetTop: top, offsetHeight: height }) {
    if (top < box.scrollTop || top + height > box.scrollTop + box.clientHeight)
      box.scrollTop = top - box.clientHeight / 2;
    if (left < box.scrollLeft || left + height > box.scrollLeft + box.clientWidth)
      box.scrollLeft = left - box.clientWidth / 2;
    scroll();
  }

  function update() {
    const { text } = draft.puzzle;
    if (text === shown) return;
    if (box.value !== text) {
      const [at, removed, added] = difference(box.value, text);
      const caret = shown ? at + added.length : 0;
      box.setRangeText(added, at, at + removed.length);
      box.setSelectionRange(caret, caret);
      if (document.activeElement === box) reveal(mark(caret, caret, ""));
    }
    shown = text;
    fill(marks);
    const now = text.split("\n").length;
    if (now !== lines)
      fill(numbers, `${Array.from({ length: now }, (_, line) => line + 1).join("\n")}\n\n\n`);
    lines = now;
    element.style.setProperty("--figures", `${`${lines}`.length}`);
  }

  /** @param {Reading} reading */
  function read({ fault, warnings }) {
    const { from, to = 0 } = fault ?? warnings[0] ?? {};
    box.ariaInvalid = `${Boolean(fault)}`;
    if (from === undefined) fill(marks);
    else mark(from, to, fault ? "fault" : "warning");
  }

  /** @type {(fault: Fault, kind: string) => void} */
  function show({ from = 0, to = 0 }, kind) {
    box.focus();
    box.setSelectionRange(from, to);
    reveal(mark(from, to, kind));
    element.scrollIntoView({ block: "nearest" });
  }
  return { element, update, read, show };
}
