// The faults of a tiling, told in what its drawing shows and not in the keys of its text.

/** @import {Fault} from "../server.js" */

/** What each key is called on the screen. @type {Record<string, string>} */
const PARTS = {
  board: "the board",
  given: "given pieces",
  colours: "colours",
  empty: "empty cells",
  count: "count",
  cost: "cost",
  set: "sets",
  without: "leave out",
  labels: "labels",
  leave: "labels",
};
/** @type {[RegExp, string][]} */
const WORDS = [
  [/^this has no cells/, "there are no cells yet. Click to draw some"],
  [/^this is not a count/, "type a number, a range such as 1-3, or “any”"],
  [/^the least count.*/, "the first number is above the second"],
  [/^this is no cost.*/, "type a number such as 12 or 12.50"],
  [/^this is not a number of cells/, "type a number, or “any”"],
  [/^there is no piece (.*)/, "no piece is named $1. Lift it with the tool Given"],
  [/^this is about the pieces of a set.*/, "no set is ticked"],
  [/^no piece of the sets is named .*/, "$&"],
  [/^no cell has the label (.*)/, "the cell $1 is gone, but is one of those to leave uncovered"],
];

/** Nothing for a fault that has no place in the text. @type {(fault: Fault, text: string) => string | undefined} */
export function inDrawersWords({ cause, from }, text) {
  if (cause === undefined) return undefined;
  if (cause === "there are no pieces") return "there are no pieces yet. Tick a set, or add a piece";
  const before = text.slice(0, from);
  const piece = before.match(/^\s*\[\[\s*piece\s*\]\]/gm)?.length;
  const key = [...before.matchAll(/^\s*(\w+)\s*=/gm)].at(-1)?.[1] ?? "";
  const words = WORDS.find(([pattern]) => pattern.test(cause));
  // What no drawing can cause is mended in the text.
  if (!words && /`|\bkey\b|quote|line/.test(cause))
    return `the text has a fault on line ${before.split("\n").length}`;
  const part = [piece && `piece ${piece}`, Object.hasOwn(PARTS, key) && PARTS[key]]
    .filter(Boolean)
    .join(", ");
  return (part && `${part}: `) + (words ? cause.replace(...words) : cause).replaceAll("`", "");
}
