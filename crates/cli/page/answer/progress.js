// What a search has reached while it runs.

import { button, html, plural } from "../dom.js";

/** @import {Progress, Question} from "../server.js" */

/** Any other search ends when it has found enough, and the share of its tree says nothing of when. */
const EXHAUSTIVE = ["count", "frequencies"];
/** A forecast is shown once it has held for so many seconds, to within this factor. */
const [STEADY_SECONDS, STEADY_FACTOR] = [3, 1.3];
/** @type {[number, string][]} */
const UNITS = [
  [31_557_600, "year"],
  [86_400, "day"],
  [3600, "hour"],
  [60, "minute"],
  [1, "second"],
];

/** @param {number} seconds */
function duration(seconds) {
  const [length, unit] = UNITS.find(([length]) => seconds >= 2 * length) ?? UNITS[4];
  return seconds > 1e3 * UNITS[0][0] ? "thousands of years" : plural(Math.round(seconds / length), unit);
}

/** @type {(question: Question, noun: string, stop: () => void) => {element: HTMLElement, take(progress: Progress): void}} */
export function progressDisplay({ kind }, noun, stop) {
  const bar = html("progress", { max: 1, "aria-label": "Progress" });
  const [figures, status] = [html("strong", { class: "figures" }), html("span", { class: "hint" })];
  const started = performance.now();
  /** The whole time as it was forecast, and since when. */
  let forecast = { total: 0, since: 0 };

  /** @type {(seconds: number, left: number | null) => string | false} */
  function timeLeft(seconds, left) {
    const total = seconds + (left ?? Infinity);
    const holds = Math.abs(Math.log(total / forecast.total)) < Math.log(STEADY_FACTOR);
    if (!holds) forecast = { total, since: seconds };
    return seconds - forecast.since >= STEADY_SECONDS && `roughly ${duration(total - seconds)} left`;
  }

  /** @param {Progress} progress */
  function take({ fraction, solutions, secondsLeft, best, bound }) {
    const [seconds, isExhaustive] = [(performance.now() - started) / 1000, EXHAUSTIVE.includes(kind)];
    if (isExhaustive && fraction) bar.value = fraction;
    const amount = (/** @type {string} */ figure) => (kind === "fewest" ? `${figure} ${noun}s` : figure);
    if (bound !== null && kind !== "closest")
      figures.textContent = `${best === null ? "No solution yet" : `Best so far: ${amount(best)}`}. None is ${kind === "maximise" ? "above" : "below"} ${bound}.`;
    status.textContent = [
      solutions !== "0" && `${plural(solutions, "solution")} so far`,
      `running for ${duration(seconds)}`,
      isExhaustive && timeLeft(seconds, secondsLeft),
    ]
      .filter(Boolean)
      .join(", ");
  }
  return { element: html("div", { class: "row running" }, bar, button("Stop", stop), figures, status), take };
}
