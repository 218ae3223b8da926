// The questions, and the one answer that is shown. Any change to the puzzle ends that answer.

import { answer } from "./answers.js";
import { command } from "./command.js";
import { button, fill, html, labelled, picture } from "./dom.js";
import { post } from "./server.js";

/** @import {Draft} from "./draft.js" */
/** @import {Question} from "./server.js" */
/** @import {Reading} from "./workspace.js" */

export const randomSeed = () => Math.floor(Math.random() * 1e6);

/** @type {(draft: Draft, flags: Element) => {element: Element, clear(): void, read(reading: Reading): void}} */
export function questionPanel(draft, flags) {
  const [result, line] = [html("div", { class: "stack result" }), html("code")];
  const copy = button("Copy", () => navigator.clipboard.writeText(line.textContent ?? ""), {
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
  /** @type {AbortController | null} */
  let asking = null;
  let puzzles = 1;

  function clear() {
    asking?.abort();
    asking = null;
    shell.hidden = true;
    fill(result);
  }

  /** @type {(question: Question, heading?: string) => Promise<void>} */
  async function ask(question, heading = "") {
    clear();
    await draft.edited;
    // Another question may have been waiting too.
    clear();
    const own = new AbortController();
    asking = own;
    const shown = answer(draft.puzzle.name, question, heading, () => own.abort());
    fill(result, shown.element);
    line.textContent = command(draft.puzzle, puzzles, question);
    shell.hidden = false;
    for await (const line of post({ ask: { puzzle: draft.puzzle, question } }, own.signal)) shown.take(line);
    shown.end(!own.signal.aborted);
  }

  const cheapest = button("Cheapest", () => ask({ kind: "cheapest", limit: 5 }), { hidden: true });
  const typed = html("textarea", { rows: 5, spellcheck: "false", oninput: clear });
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
        button("Fewest pieces", () => ask({ kind: "fewest", limit: 5 })),
        button("Frequencies", () => ask({ kind: "frequencies" }, "How many solutions hold each option")),
        button("Estimate", () => ask({ kind: "estimate" }, "What a count would come to")),
        ...["dlx", "cnf", "lp", "zdd"].map((format) =>
          button(`Export ${format.toUpperCase()}`, () => ask({ kind: "export", format })),
        ),
      ),
      labelled("An answer to check", typed),
      html(
        "div",
        {},
        button("Check", () => ask({ kind: "check", answer: typed.value })),
      ),
    ),
  );
  const questions = html(
    "div",
    { class: "row", role: "group", "aria-label": "Questions" },
    button("Solve", () => ask({ kind: "why" }), { class: "primary" }),
    cheapest,
    button("Browse", () => ask({ kind: "all", limit: 100 })),
    button("Count", () => ask({ kind: "count" })),
    button("Unique?", () => ask({ kind: "unique" })),
    button("Sample", () => ask({ kind: "sample", size: 10, seed: randomSeed() })),
  );

  /** @param {Reading} reading */
  function read({ board, puzzles: all }) {
    puzzles = all;
    cheapest.hidden = !board?.hasCosts;
    if (!asking)
      fill(
        result,
        board?.svg
          ? picture(board.svg, "The board")
          : html("p", { class: "hint" }, board ? "Ask a question." : "There is nothing to ask yet."),
      );
  }
  return {
    element: html(
      "section",
      { class: "card stack", "aria-label": "Answer" },
      questions,
      flags,
      more,
      result,
      shell,
    ),
    clear,
    read,
  };
}
