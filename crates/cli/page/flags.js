// The controls for the flags that change what is asked.

import { arrange, checkbox, html, input, offer, select, tell } from "./dom.js";

/** @import {Draft} from "./draft.js" */
/** @import {Reading} from "./reading.js" */
/** @import {Family, Flags} from "./server.js" */

/** These hold what was typed, since a name stays with its option when the text changes. */
export const LISTS = { force: "With options", forbid: "Without options" };
const NUMBERS = { puzzle: "Puzzle", secondary: "Secondary columns" };
const SWITCHES = {
  "up-to-symmetry": "Up to symmetry",
  "all-tiles": "Use all tiles",
  diagonal: "Diagonals too",
  apart: "Must come apart",
  assemblies: "All assemblies",
};
/** @type {Record<string, [label: string, choices: Record<string, string>]>} */
const CHOICES = {
  mirrors: ["Mirror images", { "": "As the moves imply", same: "Are one", distinct: "Are two" }],
  each: ["Cover each column", { "": "Once", "at-least": "At least once", "at-most": "At most once" }],
  header: ["Names in the first row", { "": "As it looks", true: "Yes", false: "No" }],
  "row-labels": ["Names in the first column", { "": "As it looks", true: "Yes", false: "No" }],
  orlib: ["OR-Library layout", { "": "None", spp: "spp", scp: "scp", rail: "rail" }],
};
const OF_TABLES = ["secondary", "each", "header", "row-labels", "orlib"];
/** @type {Record<string, string>} */
const LABELS = {
  leave: "Leave uncovered",
  ...LISTS,
  ...NUMBERS,
  ...SWITCHES,
  ...Object.fromEntries(Object.entries(CHOICES).map(([flag, [label]]) => [flag, label])),
};

/** @param {string} name */
export const isFlag = (name) => Object.hasOwn(LABELS, name);

/** A message for the command, with the page's controls in place of its flags. @param {string} message */
export const withLabels = (message) =>
  message.replace(/`?--([a-z-]+)`?/g, (all, flag) => (isFlag(flag) ? `“${LABELS[flag]}”` : all));

/** The flags with what was typed as numbers, and without any that is none. @param {Flags} typed */
export function withNumbers(typed) {
  /** @type {Flags} */
  const flags = { ...typed, mirrors: typed["up-to-symmetry"] && typed.mirrors };
  let message = "";
  for (const [flag, label] of Object.entries(NUMBERS)) {
    const isNumber = /^\d{1,9}$/.test(`${typed[flag]}`);
    if (typed[flag] !== undefined && !isNumber) message = `${label}: “${typed[flag]}” is not a whole number`;
    flags[flag] = isNumber ? Number(typed[flag]) : undefined;
    if (flag === "secondary") flags[flag] ||= undefined;
  }
  return { flags, fault: message ? { message } : undefined };
}

/** @param {Draft} draft */
export function flagControls(draft) {
  const [usual, rare] = [html("div", { class: "row" }), html("div", { class: "row" })];
  const folded = html("details", { hidden: true }, html("summary", {}, "How the table is read"), rare);

  /** @type {(changes: Flags, author?: Element) => void} */
  const set = (changes, author) =>
    draft.queue(() => draft.change({ flags: { ...draft.puzzle.flags, ...changes } }, author));
  /** @type {(flag: string, placeholder: string, other?: Flags) => ReturnType<typeof input>} */
  const typed = (flag, placeholder, other) =>
    input(LABELS[flag], (text, box) => set({ ...other, [flag]: text.trim() || undefined }, box), {
      placeholder,
      size: 12,
    });
  const boxes = {
    leave: typed("leave", "", { puzzle: undefined }),
    puzzle: typed("puzzle", "1"),
    secondary: typed("secondary", "0"),
    force: typed("force", "Ann, 2, 4-6"),
    forbid: typed("forbid", "Ann, 2, 4-6"),
  };
  const problem = select("Problem", {}, (puzzle) => set({ puzzle }));
  const switches = Object.entries(SWITCHES).map(([flag, label]) => ({
    flag,
    ...checkbox(label, (isOn) => set({ [flag]: isOn || undefined })),
  }));
  const choices = Object.entries(CHOICES).map(([flag, [label, values]]) => ({
    flag,
    ...select(label, values, (value) =>
      set({ [flag]: { true: true, false: false }[value] ?? (value || undefined) }),
    ),
  }));
  const controls = [
    { flag: "problem", ...problem },
    ...Object.entries(boxes).map(([flag, control]) => ({ flag, ...control })),
    ...switches,
    ...choices,
  ];

  function update() {
    const { flags } = draft.puzzle;
    for (const [flag, control] of Object.entries(boxes)) tell(control, `${flags[flag] ?? ""}`, draft.author);
    for (const { flag, box } of switches) box.checked = Boolean(flags[flag]);
    for (const { flag, box } of choices) box.value = `${flags[flag] ?? ""}`;
    problem.box.value = `${flags.puzzle ?? 1}`;
  }

  /** @type {(family: Family, reading: Reading) => void} */
  function read(family, { board, puzzles, names }) {
    const { flags } = draft.puzzle;
    const picks = names ? "problem" : board?.title ? "leave" : puzzles > 1 && "puzzle";
    // A flag that is set must stay in sight, and so must the box that is being typed in.
    const isShown = (/** @type {(typeof controls)[number]} */ { flag, box }) =>
      (family.flags.includes(flag) && flag !== (names ? "apart" : "assemblies")) ||
      flag === picks ||
      (flag === "mirrors" && family.name === "tiling" && flags["up-to-symmetry"]) ||
      (flags[flag] !== undefined && flag !== "mirrors" && !(flag === "puzzle" && names)) ||
      (box === draft.author && box === document.activeElement);
    boxes.leave.box.placeholder = flags.leave ? "" : (board?.title ?? "");
    boxes.puzzle.element.firstChild?.replaceWith(html("span", {}, `Puzzle, of ${puzzles}`));
    offer(
      problem.box,
      Object.fromEntries((names ?? []).map((name, at) => [at + 1, `${at + 1}. ${name || "(no name)"}`])),
    );
    problem.box.value = `${flags.puzzle ?? 1}`;
    const inRow = (/** @type {boolean} */ isRare) =>
      controls
        .filter((own) => isShown(own) && OF_TABLES.includes(own.flag) === isRare)
        .map((own) => own.element);
    arrange(usual, inRow(false));
    arrange(rare, inRow(true));
    folded.hidden = !rare.firstChild;
    folded.open ||= OF_TABLES.some((flag) => flags[flag] !== undefined);
  }
  return { elements: [usual, folded], update, read };
}
