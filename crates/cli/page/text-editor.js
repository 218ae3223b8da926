// The puzzle's text, with each fault marked in its place.

import { fill, html } from "./dom.js";

/** @import {Draft} from "./draft.js" */
/** @import {Fault} from "./server.js" */
/** @import {Reading} from "./workspace.js" */

/** @param {Draft} draft */
export function textEditor(draft) {
  // A text box cannot mark its own text, so a copy with marks lies behind it.
  const marks = html("pre", { "aria-hidden": "true" });
  const box = html("textarea", {
    "aria-label": "The puzzle's text",
    spellcheck: "false",
    autocapitalize: "off",
    wrap: "off",
  });
  const element = html("div", { class: "text-editor" }, marks, box);
  const author = { owner: element };
  box.addEventListener("input", () => {
    fill(marks);
    draft.change({ text: box.value }, author);
  });
  box.addEventListener("scroll", () => marks.scrollTo(box.scrollLeft, box.scrollTop));

  function update() {
    if (box.value !== draft.puzzle.text) box.value = draft.puzzle.text;
    fill(marks);
  }

  /** @param {Reading} reading */
  function read({ fault, warnings }) {
    const { from, to } = fault ?? warnings[0] ?? {};
    box.setAttribute("aria-invalid", `${Boolean(fault)}`);
    if (from === undefined) return fill(marks);
    const mark = html("mark", { class: fault ? "fault" : "warning" }, box.value.slice(from, to) || " ");
    fill(marks, box.value.slice(0, from), mark, `${box.value.slice(to)}\n\n`);
    marks.scrollTo(box.scrollLeft, box.scrollTop);
  }

  /** @param {Fault} fault */
  function show({ from = 0, to = 0 }) {
    box.focus();
    box.setSelectionRange(from, to);
    box.scrollTop = (marks.querySelector("mark")?.offsetTop ?? 0) - box.clientHeight / 2;
  }
  return { element, update, read, show };
}
