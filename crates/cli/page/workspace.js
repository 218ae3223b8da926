// One puzzle: its editors on one side, and its answers on the other.

import {
  announce,
  arrange,
  button,
  fill,
  hint,
  html,
  input,
  notice,
  segments,
  select,
  sentence,
  tell,
} from "./dom.js";
import { isBurrTools, save } from "./files.js";
import { flagControls, withLabels } from "./flags.js";
import { questionPanel, randomSeed } from "./questions.js";
import { readPuzzle } from "./reading.js";
import { fetchAll, isPublic } from "./server.js";
import { share } from "./sharing.js";
import { sudokuEditor } from "./sudoku-editor.js";
import { textEditor } from "./text-editor.js";
import { tilingEditor } from "./tiling/editor.js";
import { inDrawersWords } from "./tiling/faults.js";
import { versionControls } from "./versions.js";

/** @import {Draft} from "./draft.js" */
/** @import {Reading} from "./reading.js" */
/** @import {Family, Fault} from "./server.js" */

const TYPING_MS = 120;

/** @type {(draft: Draft, families: Family[], closed: AbortSignal) => Element} */
export function workspace(draft, families, closed) {
  const family = () => families.find(({ name }) => name === draft.puzzle.family) ?? families[0];
  const text = textEditor(draft);
  /** @type {Record<string, {element: HTMLElement, update(): void} | undefined>} */
  const drawings = { tiling: tilingEditor(draft), sudoku: sudokuEditor(draft) };
  const drawing = () => (isBurrTools(draft.puzzle) ? undefined : drawings[draft.puzzle.family]);
  const shown = () => (!wantsText && drawing()) || text;
  const [flags, versions] = [flagControls(draft), versionControls(draft, closed)];
  const questions = questionPanel(draft, { flags: flags.elements, reading: () => latest, family, words });
  const [editor, messages] = [html("div"), html("div", { class: "stack", "aria-live": "polite" })];
  let [wantsText, reader, asked] = [false, new AbortController(), ""];
  /** @type {Promise<Reading>} */ let latest;
  /** Nothing while the puzzle is being read. @type {Reading | undefined} */ let reading;

  const name = input("File", (name, box) => draft.queue(() => draft.change({ name }, box)), {
    class: "name",
    spellcheck: "false",
  });
  const kind = select("Family", Object.fromEntries(families.map(({ name }) => [name, name])), (family) =>
    draft.queue(() => draft.change({ family, flags: {} })),
  );
  const tabs = segments("Editor", { draw: "Draw", text: "Text" }, (tab) =>
    draft.queue(() => choose(tab === "text")),
  );
  const generator = button("Make a new one", generate);

  /** @param {boolean} isText */
  function choose(isText) {
    wantsText = isText;
    showEditor();
    showMessages();
  }

  function showEditor() {
    arrange(editor, [shown().element]);
    shown().update();
    tabs.element.hidden = !drawing();
    tabs.press(shown() === text ? "text" : "draw");
  }

  async function generate() {
    const [{ family, flags }, { board }] = [draft.puzzle, await latest];
    const generate = {
      family,
      size: board?.data?.grid?.length,
      diagonal: Boolean(flags.diagonal),
      seed: randomSeed(),
    };
    generator.disabled = true;
    const { text, fault } = await fetchAll({ generate }, reader.signal);
    generator.disabled = false;
    if (text) draft.queue(() => draft.replace({ text, flags: { diagonal: flags.diagonal } }));
    if (fault) announce(sentence(fault.message));
  }

  /** @type {(fault: Fault, kind: string) => Element} */
  function message(fault, kind) {
    const show = () =>
      draft.queue(() => {
        choose(true);
        text.show(fault, kind);
      });
    return html(
      "p",
      { class: `message ${kind}` },
      html("span", {}, words(fault)),
      fault.from !== undefined && button("Show", show, { class: "quiet" }),
    );
  }

  /** @param {Fault} fault */
  function words(fault) {
    const { name, text } = draft.puzzle;
    const drawn = shown() === drawings.tiling && inDrawersWords(fault, text);
    return sentence(drawn || withLabels(fault.message.replace(`${name}: `, "")));
  }

  function showMessages() {
    if (!reading) return void fill(messages);
    const { fault, warnings } = reading;
    const all = [
      ...(fault ? [message(fault, "fault")] : []),
      ...warnings.map((own) => message(own, "warning")),
    ];
    fill(messages, ...(all.length ? all : [hint("No faults.")]));
    if (shown() === text) text.read(reading);
  }

  function read() {
    reader.abort();
    reader = new AbortController();
    const { signal } = reader;
    reading = undefined;
    showMessages();
    const pause = new Promise((resolve) => setTimeout(resolve, draft.author ? TYPING_MS : 0));
    latest = pause.then(async () => {
      const own = await readPuzzle(draft.puzzle, signal);
      if (signal.aborted) return own;
      reading = own;
      flags.read(family(), own);
      questions.read(own);
      showMessages();
      showWork();
      return own;
    });
  }

  function showWork() {
    element.ariaBusy = `${!reading || draft.queued > 0}`;
  }

  function update() {
    const { puzzle, id } = draft;
    if (id && location.hash !== `#${id}`) history.replaceState(null, "", `#${id}`);
    document.title = `${puzzle.name} · excover studio`;
    tell(name, puzzle.name, draft.author);
    kind.box.value = puzzle.family;
    generator.hidden = !family().canGenerate;
    // An answer holds under any name.
    const now = JSON.stringify([puzzle.family, puzzle.flags, puzzle.text]);
    if (now !== asked) {
      questions.clear();
      read();
    }
    asked = now;
    for (const part of [flags, versions, questions]) part.update();
    showEditor();
    showWork();
  }

  const saver = button("Save", () => draft.queue(() => save(draft.puzzle)));
  const sharer = isPublic() && button("Share", () => draft.queue(() => share(draft.puzzle, element)));
  /** @type {HTMLElement} */
  const element = html(
    "div",
    { class: "workspace" },
    html(
      "section",
      { class: "card stack", "aria-label": "Puzzle" },
      html("div", { class: "row" }, name.element, kind.element, sharer),
      html("div", { class: "row toolbar" }, tabs.element, ...versions.buttons, generator, saver),
      versions.slider,
      html(
        "div",
        { class: "messages", tabindex: 0, role: "group", "aria-label": "Messages" },
        notice,
        messages,
      ),
      editor,
    ),
    questions.element,
  );
  addEventListener("beforeunload", (event) => draft.queued > 0 && event.preventDefault(), { signal: closed });
  closed.addEventListener("abort", () => {
    draft.onchange = () => {};
    reader.abort();
    questions.clear();
  });
  [draft.onchange, draft.onwork] = [update, showWork];
  update();
  return element;
}
