// The command that does what the page does.

/** @import {Puzzle, Question} from "./server.js" */

/** These are followed by `yes` or `no`. */
const ANSWERED = ["header", "row-labels"];

/** @param {string} word */
const quoted = (word) => (/^[\w./,:+=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** @type {(question: Question) => unknown[]} */
function asked({ kind, limit = 1, size, seed, format, by, of }) {
  if (of) return [...asked(of), "--proof", "proof.pbp"];
  if (kind === "sample") return ["--sample", size, "--seed", seed];
  if (kind === "count-by") return ["--count", "--by", by];
  if (kind === "review") return ["--check", "answer.txt"];
  if (kind === "export") return ["--export", "--format", format];
  return [`--${kind}`, ...(limit > 1 ? ["--limit", limit] : [])];
}

/** @type {(puzzle: Puzzle, puzzles: number, question: Question) => string} */
export function command({ name, family, flags, all }, puzzles, question) {
  const picked = puzzles > 1 && !flags.leave && !all ? { ...flags, puzzle: flags.puzzle ?? 1 } : flags;
  const words = Object.entries(picked).flatMap(([flag, value]) => {
    if (value !== undefined && ANSWERED.includes(flag)) return [`--${flag}=${value ? "yes" : "no"}`];
    return !value ? [] : value === true ? [`--${flag}`] : [`--${flag}`, `${value}`];
  });
  return ["excover", family, name.replace(/^-/, "./-"), ...words, ...asked(question)]
    .map((word) => quoted(`${word}`))
    .join(" ");
}
