// Shows an answer: a headline, and solutions to browse.

import { button, download, fill, html, picture } from "./dom.js";
import { isSolid, solid } from "./solid.js";

/** @import {Line, Question, View} from "./server.js" */

/** @type {(question: Question, found: number) => string} */
function headline({ kind, limit }, found) {
  if (found === 0) return "No solution";
  if (kind === "unique") return found === 1 ? "Exactly one solution" : "More than one solution";
  if (kind === "sample") return `${found} solutions, drawn at random`;
  if (kind === "cheapest") return "The cheapest solutions";
  if (kind === "fewest") return "The solutions with the fewest pieces";
  if (kind !== "all") return "A solution";
  return found === limit
    ? `The first ${found} solutions`
    : found === 1
      ? "The only solution"
      : `All ${found} solutions`;
}

/**
 * A picture that can be downloaded, with its text; or the text alone.
 * @type {(content: {text: string, svg: string | null}, label: string, name: string) => Element}
 */
function illustrated({ text, svg }, label, name) {
  const printed = html("pre", { class: "printed", tabindex: 0 }, text);
  if (!svg) return printed;
  const save = button("Download picture", () => download(`${name}.svg`, svg));
  const asText = html("details", {}, html("summary", {}, "As text"), printed);
  return html(
    "div",
    { class: "stack" },
    picture(svg, `${label}; its text follows`),
    html("div", {}, save),
    asText,
  );
}

/** @param {string} name The puzzle's file, without its ending. */
function browser(name) {
  /** @type {(View & {cost?: string | null})[]} */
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

  function show() {
    const { data, colours, cost } = solutions[place];
    position.textContent = `${place + 1} of ${solutions.length}`;
    fill(
      body,
      cost && html("p", { class: "cost" }, `Cost ${cost}`),
      data?.pieces && isSolid(data.pieces) && solid(data.pieces, colours, view),
      illustrated(solutions[place], `Solution ${place + 1}`, `${name}-${place + 1}`),
    );
  }

  /** @param {(typeof solutions)[number]} solution */
  function add(solution) {
    if (solutions.push(solution) === 1) show();
    position.textContent = `${place + 1} of ${solutions.length}`;
    steps.hidden = solutions.length < 2;
  }
  return { element: html("div", { class: "stack" }, steps, body), add, solutions };
}

/**
 * The answer to one question, which grows line by line.
 * @param {string} file
 * @param {Question} question
 * @param {string} heading That of an answer which is neither solutions nor a count.
 * @param {() => void} stop
 */
export function answer(file, question, heading, stop) {
  const name = file.replace(/^.*\/|\.[^.]*$/g, "");
  const title = html("h3", { class: "headline", "aria-live": "polite" }, "Searching…");
  const [bar, status] = [
    html("progress", { max: 1, "aria-label": "Progress" }),
    html("span", { class: "hint" }),
  ];
  const running = html("div", { class: "row running" }, bar, button("Stop", stop), status);
  const [list, body] = [browser(name), html("div", { class: "stack" })];
  let [outcome, exported] = [heading, ""];

  /** @param {Line} line */
  function take({ progress, note, fault, text, count, solution, uniqueness, reason, verdict, views = [] }) {
    if (progress?.fraction) bar.value = progress.fraction;
    if (progress) status.textContent = progress.text;
    if (note) body.append(html("p", { class: "hint" }, note));
    if (text) exported += text;
    if (count) outcome = `${BigInt(count).toLocaleString("en")} solution${count === "1" ? "" : "s"}`;
    if (verdict) outcome = `The answer is ${verdict.right ? "right" : "wrong"}`;
    if (fault) {
      [outcome, exported] = ["No answer", ""];
      body.append(html("p", { class: "message fault" }, fault.message));
    }
    for (const view of views)
      if (solution || uniqueness) list.add({ ...view, cost: solution?.cost });
      else if (reason)
        body.append(
          html("p", { class: "reason" }, reason.text),
          view.svg ? picture(view.svg, "The board, with rings on the cells at fault") : "",
        );
      else if (verdict) body.append(html("pre", { class: "printed wrapped" }, view.text));
      else body.append(illustrated(view, heading, `${name}-${question.kind}`));
  }

  /** @param {boolean} isWhole */
  function end(isWhole) {
    if (isWhole && exported) {
      outcome = `Exported as ${name}.${question.format}`;
      download(`${name}.${question.format}`, exported);
    }
    title.textContent = isWhole
      ? outcome || headline(question, list.solutions.length)
      : "Stopped, with no full answer";
    running.replaceWith(isWhole ? "" : status);
  }
  return { element: html("div", { class: "stack" }, title, running, body, list.element), take, end };
}
