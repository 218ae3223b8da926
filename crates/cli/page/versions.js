// Undo and Redo, and a slider through every version that a puzzle has had.

import { button, html, labelled } from "./dom.js";

/** @import {Draft} from "./draft.js" */

/** @type {(draft: Draft, closed: AbortSignal) => {buttons: Element[], slider: Element, update(): void}} */
export function versionControls(draft, closed) {
  const [undo, redo] = [() => draft.travel((past) => past.undo()), () => draft.travel((past) => past.redo())];
  const range = html("input", { type: "range", min: 0 });
  const when = html("span", { class: "hint" });
  const slider = html("div", { class: "versions", hidden: true }, labelled("Version", range), when);
  const toggle = () => {
    slider.hidden = !slider.hidden;
    buttons[2].ariaExpanded = `${!slider.hidden}`;
  };
  const buttons = [
    button("Undo", undo),
    button("Redo", redo),
    button("History", toggle, { "aria-expanded": "false" }),
  ];
  range.addEventListener("input", () => {
    const version = range.valueAsNumber;
    draft.travel((past) => past.go(version));
  });

  /** @param {KeyboardEvent} event */
  function shortcut(event) {
    const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
    const isOwnBox = event.target instanceof Element && event.target.hasAttribute("data-own-undo");
    if ((key !== "z" && key !== "y") || isOwnBox) return;
    event.preventDefault();
    (key === "y" || event.shiftKey ? redo : undo)();
  }
  document.addEventListener("keydown", shortcut, { signal: closed });

  function update() {
    const { steps, version, undone } = draft.history.record;
    buttons[0].ariaDisabled = `${!version}`;
    buttons[1].ariaDisabled = `${!undone.length}`;
    range.max = `${steps.length}`;
    range.value = `${version}`;
    const time = version ? new Date(steps[version - 1][1]).toLocaleString() : "as it began";
    range.ariaValueText = when.textContent = `${version + 1} of ${steps.length + 1}, ${time}`;
  }
  return { buttons, slider, update };
}
