// The command that does what the page does.

/** @import {Puzzle, Question} from "./server.js" */

/** @param {string} word */
const quoted = (word) => (/^[\w./,:+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** @type {(puzzle: Puzzle, puzzles: number, question: Question) => string} */
export function command({ name, family, flags }, puzzles, { kind, limit = 1, size, seed, format }) {
  const picked = puzzles > 1 && !flags.leave ? { ...flags, puzzle: flags.puzzle ?? 1 } : flags;
  const words = Object.entries(picked).flatMap(([flag, value]) =>
    !value ? [] : value === true ? [`--${flag}`] : [`--${flag}`, `${value}`],
  );
  const details =
    { sample: [size, "--seed", seed], check: ["answer.txt"], export: ["--format", format] }[kind] ??
    (limit > 1 ? ["--limit", limit] : []);
  return ["excover", family, name.replace(/^-/, "./-"), ...words, `--${kind}`, ...details]
    .map((word) => quoted(`${word}`))
    .join(" ");
}
