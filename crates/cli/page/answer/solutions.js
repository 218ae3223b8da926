// Solutions to browse, one at a time.

import { button, download, fill, hint, html, picture, plural } from "../dom.js";
import { printing } from "./printing.js";
import { viewer } from "./viewer.js";

/** @import {Found, Puzzle, Question, View} from "../server.js" */
/** @typedef {View & Partial<Found>} Solution */

/**
 * A picture that can be downloaded, with its text; or the text alone.
 * @type {(content: {text: string, svg: string | null}, label: string, name: () => string, what?: string) => Element}
 */
export function illustrated({ text, svg }, label, name, what = "picture") {
  const printed = html("pre", { class: "printed", tabindex: 0 }, text);
  if (!svg) return text.trim() ? printed : hint("Nothing is chosen.");
  const save = button(`Download ${what}`, () => download(`${name()}.svg`, svg));
  const asText = html("details", {}, html("summary", {}, "As text"), printed);
  return html(
    "div",
    { class: "stack" },
    picture(svg, `${label}; its text follows`),
    html("div", {}, save),
    asText,
  );
}

/** What it is measured by, and whether that is proved the best. @type {(solution: Solution, question: Question, noun: string) => string} */
function measure({ data, cost, bound, shortfall }, { kind }, noun) {
  const own =
    cost && (kind === "fewest" ? plural(cost, noun) : `${kind === "maximise" ? "Total" : "Cost"} ${cost}`);
  return [
    data?.level && `Level ${data.level}`,
    shortfall && `Short by ${shortfall.short}`,
    shortfall?.least && `Not proved: none is short by less than ${shortfall.least}`,
    own,
    bound && `Not proved: none is ${kind === "maximise" ? "above" : "below"} ${bound}`,
  ]
    .filter(Boolean)
    .join(". ");
}

/**
 * @param {Question} question
 * @param {string} noun The word for a piece.
 * @param {() => string} name The puzzle's file, without its ending.
 * @param {() => Puzzle} asked
 */
export function solutionList(question, noun, name, asked) {
  /** @type {Solution[]} */
  const solutions = [];
  const view = { turn: 30, tilt: 30, apart: 0 };
  let place = 0;
  const [body, position] = [html("div", { class: "stack" }), html("span", { "aria-live": "polite" })];
  const go = (/** @type {number} */ by) => {
    place = (place + by + solutions.length) % solutions.length;
    show();
  };
  const steps = html(
    "div",
    { class: "row", hidden: true },
    button("‹ Previous", () => go(-1)),
    position,
    button("Next ›", () => go(1)),
  );

  const printer = printing(() => ({
    puzzle: asked(),
    options: solutions[place].options ?? [],
    priced: ["cheapest", "maximise", "closest"].includes(question.kind),
    name: `${name()}-${place + 1}`,
  }));

  function show() {
    const [solution, file] = [solutions[place], () => `${name()}-${place + 1}`];
    const figures = measure(solution, question, noun);
    const solid = solution.solid && viewer(solution.solid, solution, view, file);
    position.textContent = `${place + 1} of ${solutions.length}`;
    fill(
      body,
      figures && html("p", { class: "cost" }, figures),
      solid,
      illustrated(
        solution,
        `Solution ${place + 1}`,
        solid ? () => `${file()}-plan` : file,
        solid ? "plan" : "picture",
      ),
      asked().family === "tiling" && Number(solution.shortfall?.short ?? 0) === 0 && printer,
    );
  }

  /** @param {Solution} solution */
  function add(solution) {
    if (solutions.push(solution) === 1) show();
    position.textContent = `${place + 1} of ${solutions.length}`;
    steps.hidden = solutions.length < 2;
  }
  return { element: html("div", { class: "stack" }, steps, body), add, solutions };
}
