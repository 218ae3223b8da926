// The questions, and the one answer that is shown. Any change to the puzzle ends that answer.

import { answer } from "./answer/answer.js";
import { command } from "./command.js";
import { button, copier, fill, hint, html, labelled, picture } from "./dom.js";
import { post } from "./server.js";

/** @import {Draft} from "./draft.js" */
/** @import {Reading} from "./reading.js" */
/** @import {Family, Fault, Puzzle, Question} from "./server.js" */

export const randomSeed = () => Math.floor(Math.random() * 1e6);

/** The puzzle with the flags that a question can take. @type {(reading: Reading, question: Question) => Puzzle} */
function askedOf({ puzzle, board, names }, { kind, by }) {
  const flags = { ...puzzle.flags };
  // These are about solutions, and not about their classes.
  if (kind === "review" || kind === "closest") flags["up-to-symmetry"] = flags.mirrors = undefined;
  // What is not whole cannot be taken apart.
  if (kind === "closest") Object.assign(flags, { apart: undefined, assemblies: names && true });
  const isForEachDay = by === "gaps" && board?.title && !names;
  return isForEachDay
    ? { ...puzzle, all: true, flags: { ...flags, leave: undefined, puzzle: undefined } }
    : { ...puzzle, flags };
}

/**
 * @param {Draft} draft
 * @param {object} workspace
 * @param {Element[]} workspace.flags
 * @param {() => Promise<Reading>} workspace.reading That of the puzzle as it is now.
 * @param {() => Family} workspace.family
 * @param {(fault: Fault) => string} workspace.words
 */
export function questionPanel(draft, { flags, reading, family, words }) {
  const [result, line] = [html("div", { class: "stack result" }), html("code")];
  const copy = copier(() => line.textContent ?? "", {
    class: "quiet",
    "aria-label": "Copy the command",
  });
  const shell = html(
    "div",
    { class: "command", hidden: true },
    html("span", { class: "hint" }, "Once the file is saved:"),
    line,
    copy,
  );
  /** @type {{gone: AbortController, question: Question, puzzle?: Puzzle, puzzles?: number} | null} */
  let asking = null;

  function clear() {
    asking?.gone.abort();
    asking = null;
    fill(result);
    update();
  }

  function update() {
    shell.hidden = !asking?.puzzle;
    if (asking?.puzzle)
      line.textContent = command(
        { ...asking.puzzle, name: draft.puzzle.name },
        asking.puzzles ?? 1,
        asking.question,
      );
  }

  /** Where the answer is below the puzzle, it would come out of sight. */
  function bringIntoView() {
    const isLow = result.getBoundingClientRect().top > 0.6 * innerHeight;
    if (isLow) result.scrollIntoView({ block: "start" });
  }

  /** @param {Question} question */
  async function ask(question) {
    clear();
    await draft.edited;
    // Another question may have been waiting too.
    clear();
    const [gone, stop] = [new AbortController(), new AbortController()];
    const own = { gone, question };
    asking = own;
    const shown = answer(question, {
      name: () => draft.puzzle.name.replace(/^.*\/|\.[^.]*$/g, ""),
      family: family(),
      words,
      // A search that is slow to stop is left at the second time of asking.
      stop: () => (stop.signal.aborted ? gone : stop).abort(),
      ask,
    });
    fill(result, shown.element);
    bringIntoView();
    const read = await reading();
    if (asking !== own) return;
    const puzzle = askedOf(read, question);
    shown.begin({ ...read, puzzle });
    if (read.fault) shown.take({ fault: read.fault });
    else {
      Object.assign(own, { puzzle, puzzles: read.puzzles });
      update();
      for await (const line of post({ ask: { puzzle, question } }, gone.signal, stop.signal))
        shown.take(line);
    }
    if (asking === own) shown.end(gone.signal.aborted);
  }

  /** @type {(text: string, question: Question) => HTMLButtonElement} */
  const asker = (text, question) => button(text, () => ask(question));
  const [cheapest, dearest] = [
    asker("Cheapest", { kind: "cheapest", limit: 5 }),
    asker("Maximise", { kind: "maximise", limit: 5 }),
  ];
  const [fewest, closest] = [asker("", { kind: "fewest", limit: 5 }), asker("Closest", { kind: "closest" })];
  const ofTilings = [
    asker("Count by pieces", { kind: "count-by", by: "pieces" }),
    asker("Count by gaps", { kind: "count-by", by: "gaps" }),
    asker("Export BurrTools", { kind: "export", format: "xmpuzzle" }),
  ];
  const typed = html("textarea", {
    rows: 5,
    spellcheck: "false",
    "data-own-undo": true,
    oninput: () => asking?.question.kind === "review" && clear(),
  });
  const more = html(
    "details",
    {},
    html("summary", {}, "More questions"),
    html(
      "div",
      { class: "stack" },
      html(
        "div",
        { class: "row" },
        fewest,
        closest,
        ...ofTilings.slice(0, 2),
        asker("Frequencies", { kind: "frequencies" }),
        asker("Estimate", { kind: "estimate" }),
        ...["dlx", "cnf", "lp", "opb", "zdd"].map((format) =>
          asker(`Export ${format.toUpperCase()}`, { kind: "export", format }),
        ),
        ofTilings[2],
      ),
      labelled("An answer to check", typed),
      html(
        "div",
        {},
        button("Check", () => ask({ kind: "review", answer: typed.value })),
      ),
    ),
  );
  const questions = html(
    "div",
    { class: "row", role: "group", "aria-label": "Questions" },
    button("Solve", () => ask({ kind: "why" }), { class: "primary" }),
    asker("Browse", { kind: "all", limit: 100 }),
    asker("Count", { kind: "count" }),
    asker("Unique?", { kind: "unique" }),
    button("Sample", () => ask({ kind: "sample", size: 10, seed: randomSeed() })),
    cheapest,
    dearest,
  );
  cheapest.hidden = dearest.hidden = true;

  /** @param {Reading} reading */
  function read({ board }) {
    cheapest.hidden = !board?.hasCosts || board.seeksGreatest;
    dearest.hidden = !board?.hasCosts;
    for (const own of ofTilings) own.hidden = family().name !== "tiling";
    closest.hidden = !family().hasCosts;
    fewest.textContent = family().isMatrix ? "Fewest options" : "Fewest pieces";
    const none = hint(board ? "Ask a question." : "There is nothing to ask yet.");
    if (!asking) fill(result, board?.svg ? picture(board.svg, "The board") : none);
  }
  const element = html(
    "section",
    { class: "card stack", "aria-label": "Answer" },
    questions,
    ...flags,
    more,
    result,
    shell,
  );
  return { element, clear, update, read };
}
