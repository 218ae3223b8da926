// The answer to one question, which grows line by line.

import { button, download, hint, html, picture, plural, sentence } from "../dom.js";
import { choiceTable } from "./choices.js";
import { headline, scope, stoppedHeadline } from "./headline.js";
import { progressDisplay } from "./progress.js";
import { illustrated, solutionList } from "./solutions.js";

/** @import {Reading} from "../reading.js" */
/** @import {Choice, Family, Fault, Line, Puzzle, Question} from "../server.js" */

/** Those of the answers that are neither solutions nor a count. @type {Record<string, string>} */
const HEADINGS = {
  frequencies: "How many solutions hold each option",
  estimate: "What a count would come to",
};
/** For each question whose answer has a proof, the one that asks for just that answer. @type {Record<string, string>} */
const PROVED = {
  why: "first",
  unique: "unique",
  cheapest: "cheapest",
  maximise: "maximise",
  fewest: "fewest",
};
const CANCELLED = /^cancelled; /;

/**
 * @param {Question} asked
 * @param {object} panel
 * @param {() => string} panel.name The puzzle's file, without its ending.
 * @param {Family} panel.family
 * @param {(fault: Fault) => string} panel.words
 * @param {() => void} panel.stop
 * @param {(question: Question) => void} panel.ask
 */
export function answer(asked, { name, family, words, stop, ask }) {
  const question = asked.of ?? asked;
  const noun = family.isMatrix ? "option" : "piece";
  const [title, about] = [html("h3", { class: "headline", "aria-live": "polite" }, "Searching…"), hint()];
  const running = progressDisplay(question, noun, stop);
  const [list, body] = [solutionList(question, noun, name, () => puzzle), html("div", { class: "stack" })];
  /** @type {Puzzle} */ let puzzle;
  /** @type {Choice[]} */ let choices = [];
  let [outcome, exported, isCut, hasNone, isProvable] = ["", "", false, false, false];

  /** @param {Fault} fault */
  function fail(fault) {
    isCut = CANCELLED.test(fault.message);
    if (!isCut) {
      [outcome, exported] = ["No answer", ""];
      body.append(html("p", { class: "message fault" }, words(fault)));
    } else if (!list.solutions.length) body.append(hint(sentence(fault.message.replace(CANCELLED, ""))));
  }

  /** @param {Line} line */
  function take(line) {
    const { progress, note, fault, text, count, solution, uniqueness, reason, verdict, views = [] } = line;
    if (line.choices) choices = choices.concat(line.choices.choices);
    if (progress) running.take(progress);
    if (note) body.append(hint(sentence(note)));
    if (text) exported += text;
    if (count) outcome = plural(count, "solution");
    if (verdict) outcome = `The answer is ${verdict.right ? "right" : "wrong"}`;
    if (reason) outcome = "No solution";
    if (fault) fail(fault);
    hasNone ||= Boolean(reason) || count === "0" || (Boolean(solution || uniqueness) && !views.length);
    for (const [nth, view] of views.entries())
      if (solution || uniqueness) list.add({ ...view, options: uniqueness?.[nth], ...solution });
      else if (reason)
        body.append(
          html("p", { class: "reason" }, reason.text),
          view.svg ? picture(view.svg, "The board, with the cells marked that the reason speaks of") : "",
        );
      else if (verdict) body.append(html("pre", { class: "printed wrapped" }, view.text));
      else if (!line.choices) {
        outcome = HEADINGS[question.kind];
        body.append(illustrated(view, outcome, () => `${name()}-${question.kind}`));
      }
  }

  function offerProof() {
    const kind = PROVED[question.kind];
    const isClaim = hasNone || (list.solutions.length > 0 && question.kind !== "why");
    if (asked.of && exported)
      body.append(
        hint("VeriPB checks it against the puzzle in OPB."),
        html(
          "div",
          {},
          button("Download the OPB", () => ask({ kind: "export", format: "opb" })),
        ),
      );
    else if (!asked.of && kind && isClaim && isProvable)
      body.append(
        html(
          "div",
          {},
          button("Download a proof", () => ask({ kind: "proof", of: { kind, limit: 1 } })),
        ),
      );
  }

  /** @param {boolean} isLeft Whether the page has stopped listening. */
  function end(isLeft) {
    const isWhole = !isLeft && !isCut;
    if (isWhole && exported) {
      const file = `${name()}.${asked.of ? "pbp" : question.format}`;
      outcome = `${asked.of ? "Proved in" : "Exported as"} ${file}`;
      download(file, exported);
    }
    if (isWhole) offerProof();
    if (choices.length) {
      outcome ||= `${isWhole ? "" : "Stopped after "}${plural(choices.length, "choice")} with a solution`;
      body.append(choiceTable(choices, question.by ?? "", name));
    }
    title.textContent = outcome || (isWhole ? headline : stoppedHeadline)(question, list.solutions, noun);
    if (hasNone && family.hasCosts)
      body.append(
        html(
          "div",
          {},
          button("Show the closest", () => ask({ kind: "closest" })),
        ),
      );
    // The focus would be lost with the button Stop.
    if (running.element.contains(document.activeElement)) title.focus();
    running.element.remove();
  }

  /** @param {Reading} reading */
  function begin(reading) {
    puzzle = reading.puzzle;
    isProvable = !puzzle.flags["up-to-symmetry"] && !reading.board?.comesApart;
    about.textContent = scope(reading);
  }
  title.tabIndex = -1;
  return {
    element: html("div", { class: "stack" }, title, about, running.element, body, list.element),
    begin,
    take,
    end,
  };
}
