// What an answer comes to, in one line.

import { plural } from "../dom.js";

/** @import {Reading} from "../reading.js" */
/** @import {Question} from "../server.js" */
/** @import {Solution} from "./solutions.js" */

/** The best one, the best few, and what they are measured in. @type {Record<string, (noun: string) => [string, string]>} */
const RANKINGS = {
  cheapest: () => ["The cheapest solution", "cheapest solutions"],
  maximise: () => ["The solution with the greatest total", "solutions with the greatest totals"],
  fewest: (noun) => [`The solution with the fewest ${noun}s`, `solutions with the fewest ${noun}s`],
};

/** That of a search which ran to its end. `noun` is the word for a piece. @type {(question: Question, found: Solution[], noun: string) => string} */
export function headline({ kind, limit }, found, noun) {
  const { length } = found;
  if (length === 0) return "No solution";
  if (kind === "closest")
    return found[0].shortfall?.short === "0" ? "A full solution" : "The closest to a solution";
  if (kind === "unique") return length === 1 ? "Exactly one solution" : "More than one solution";
  if (kind === "sample") {
    const different = new Set(found.map(({ options }) => `${options}`)).size;
    return different < length
      ? `${length} random draws, which gave ${plural(different, "solution")}`
      : `${length} solutions, drawn at random`;
  }
  if (kind === "all")
    return length === limit
      ? `The first ${length} solutions`
      : length === 1
        ? "The only solution"
        : `All ${length} solutions`;
  const [one, several] = RANKINGS[kind]?.(noun) ?? ["A solution"];
  return length === 1
    ? one
    : length === limit
      ? `The ${length} ${several}`
      : `All ${length} solutions, the best first`;
}

/** @type {(question: Question, found: Solution[]) => string} */
export function stoppedHeadline({ kind }, { length }) {
  if (length === 0) return "Stopped, with no full answer";
  return kind in RANKINGS || kind === "closest"
    ? "Stopped: the best so far"
    : `Stopped after ${plural(length, "solution")}`;
}

/** Which puzzle of its file was asked, and what counts as one solution. @param {Reading} reading */
export function scope({ puzzle: { flags, all }, puzzles, names, board }) {
  const number = Number(flags.puzzle ?? 1);
  const which = names
    ? `Problem ${number} of ${puzzles}${names[number - 1] && `: ${names[number - 1]}`}.`
    : board?.title
      ? `With ${board.title} left uncovered.`
      : puzzles > 1 && `Puzzle ${number} of ${puzzles}.`;
  const same =
    flags["up-to-symmetry"] && "Up to symmetry: solutions that are images of each other count as one.";
  return [
    all ? `For all ${puzzles} ways to leave cells uncovered.` : which,
    board?.comesApart && "Only assemblies that come apart are solutions.",
    same,
  ]
    .filter(Boolean)
    .join(" ");
}
