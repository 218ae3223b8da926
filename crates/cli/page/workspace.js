// One puzzle: its editors on one side, and its answers on the other.

import { announce, button, download, fill, html, input, refill, select } from "./dom.js";
import { flagControls } from "./flags.js";
import { questionPanel, randomSeed } from "./questions.js";
import { post } from "./server.js";
import { sudokuEditor } from "./sudoku-editor.js";
import { textEditor } from "./text-editor.js";
import { tilingEditor } from "./tiling-editor.js";

/** @import {Draft} from "./draft.js" */
/** @import {Board, Family, Fault} from "./server.js" */
/** What the server makes of the text. @typedef {{puzzles: number, board?: Board, fault?: Fault, warnings: Fault[]}} Reading */

const TYPING_MS = 120;

/** @type {(draft: Draft, families: Family[], closed: AbortSignal) => Element} */
export function workspace(draft, families, closed) {
  const text = textEditor(draft);
  /** @type {Record<string, {element: HTMLElement, update(): void, read(reading: Reading): void} | undefined>} */
  const drawings = { tiling: tilingEditor(draft), sudoku: sudokuEditor(draft) };
  const flags = flagControls(draft);
  const questions = questionPanel(draft, flags.element);
  const [heading, tools, editor] = [
    html("div", { class: "row" }),
    html("div", { class: "row toolbar" }),
    html("div"),
  ];
  const messages = html("div", { class: "stack messages", "aria-live": "polite" });
  const naming = { owner: heading };
  let [wantsText, reader] = [false, new AbortController()];

  const family = () => families.find(({ name }) => name === draft.puzzle.family) ?? families[0];
  const drawing = () =>
    draft.puzzle.text.trimStart().startsWith("<") ? undefined : drawings[draft.puzzle.family];

  function showEditor(isText = wantsText) {
    wantsText = isText;
    const shown = (!isText && drawing()) || text;
    if (editor.firstChild !== shown.element) fill(editor, shown.element);
    const tab = (/** @type {string} */ name, /** @type {boolean} */ own) =>
      button(
        name,
        () =>
          draft.queue(() => {
            showEditor(own);
            drawing()?.update();
          }),
        { "aria-pressed": `${own === (shown === text)}`, "data-key": name },
      );
    refill(
      tools,
      drawing() &&
        html(
          "div",
          { class: "segments", role: "group", "aria-label": "Editor" },
          tab("Draw", false),
          tab("Text", true),
        ),
      button("Undo", () => draft.undo(), { "aria-disabled": `${!draft.past.length}`, "data-key": "undo" }),
      button("Redo", () => draft.redo(), { "aria-disabled": `${!draft.future.length}`, "data-key": "redo" }),
      family().canGenerate && button("Make a new one", generate, { "data-key": "generate" }),
      button("Save", () => draft.queue(save), { "data-key": "save" }),
    );
  }

  const save = () => download(draft.puzzle.name.replace(/^.*\//, ""), draft.puzzle.text);

  async function generate() {
    const { family, flags } = draft.puzzle;
    const generate = { family, size, diagonal: Boolean(flags.diagonal), seed: randomSeed() };
    for await (const line of post({ generate }, reader.signal)) {
      if (line.text) draft.change({ text: line.text, flags: { diagonal: flags.diagonal } });
      if (line.fault) announce(line.fault.message);
    }
  }

  /** @type {(fault: Fault, kind: string) => Element} */
  function message(fault, kind) {
    const show = () => {
      showEditor(true);
      text.show(fault);
    };
    return html(
      "p",
      { class: `message ${kind}` },
      html("strong", {}, kind === "fault" ? "Fault: " : "Warning: "),
      fault.message,
      " ",
      fault.from !== undefined && button("Show", show, { class: "quiet" }),
    );
  }

  /** That of a sudoku. @type {number | undefined} */
  let size;

  /** @param {AbortSignal} signal */
  async function read(signal) {
    /** @type {Reading} */
    const reading = { puzzles: 1, warnings: [] };
    for await (const { puzzles, board, views, warning, fault } of post({ read: draft.puzzle }, signal)) {
      reading.puzzles = puzzles ?? reading.puzzles;
      reading.fault ??= fault;
      if (board && views) reading.board = { ...views[0], ...board };
      if (warning) reading.warnings.push(warning);
    }
    await draft.edited;
    if (signal.aborted) return;
    size = reading.board?.data?.grid?.length;
    for (const part of [text, drawing(), questions]) part?.read(reading);
    flags.read(family(), reading);
    fill(
      messages,
      reading.fault && message(reading.fault, "fault"),
      ...reading.warnings.map((warning) => message(warning, "warning")),
    );
    element.ariaBusy = "false";
  }

  /** @param {{owner?: Element}} [author] */
  function update(author) {
    questions.clear();
    reader.abort();
    reader = new AbortController();
    const { signal } = reader;
    setTimeout(() => signal.aborted || read(signal), author ? TYPING_MS : 0);
    element.ariaBusy = "true";
    document.title = `${draft.puzzle.name} · excover studio`;
    for (const part of [text, drawing()]) if (part?.element !== author?.owner) part?.update();
    showEditor();
    if (author === naming) return;
    const names = Object.fromEntries(families.map(({ name }) => [name, name]));
    refill(
      heading,
      input("File", draft.puzzle.name, (name) => draft.change({ name }, naming), {
        class: "name",
        spellcheck: "false",
      }),
      select("Family", names, draft.puzzle.family, (family) => draft.change({ family, flags: {} })),
    );
  }

  /** @param {KeyboardEvent} event */
  function shortcut(event) {
    const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
    const isOwnBox = event.target instanceof HTMLTextAreaElement && !text.element.contains(event.target);
    if ((key !== "z" && key !== "y") || isOwnBox) return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) draft.redo();
    else draft.undo();
  }

  const element = html(
    "div",
    { class: "workspace" },
    html("section", { class: "card stack", "aria-label": "Puzzle" }, heading, tools, editor, messages),
    questions.element,
  );
  document.addEventListener("keydown", shortcut, { signal: closed });
  closed.addEventListener("abort", () => {
    reader.abort();
    questions.clear();
  });
  draft.onchange = update;
  update();
  return element;
}
