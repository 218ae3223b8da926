// Turns a file into a puzzle and back, and loses none of its letters.

import { button, download, fromBase64, html, select } from "./dom.js";

/** @import {OpenedFile, Puzzle} from "./server.js" */

const ENCODINGS = {
  "windows-1252": "Western (Windows-1252)",
  "windows-1250": "Central European (Windows-1250)",
  "windows-1251": "Cyrillic (Windows-1251)",
  "windows-1253": "Greek (Windows-1253)",
  "windows-1254": "Turkish (Windows-1254)",
  "windows-1257": "Baltic (Windows-1257)",
  macintosh: "Western (Mac Roman)",
  shift_jis: "Japanese (Shift JIS)",
  gb18030: "Simplified Chinese (GB 18030)",
  big5: "Traditional Chinese (Big5)",
  "euc-kr": "Korean (EUC-KR)",
  "utf-8": "UTF-8 that is damaged",
  "utf-16le": "UTF-16 that is damaged",
};
const LINES_SHOWN = 12;

/** @param {Puzzle} puzzle */
export const isBurrTools = ({ family, text }) => family === "tiling" && text.trimStart().startsWith("<");

/** A text box has no other line ends, and places must agree with it. @param {string} text */
export const withNewlines = (text) => text.replace(/\r*\n|\r/g, "\n");

/** @type {(file: OpenedFile) => Puzzle} */
export function puzzleIn({ name, family, text, hasMark }) {
  /** @type {Puzzle} */
  const puzzle = {
    name: name.replace(/\.gz$/, ""),
    family: family ?? "solve",
    text: withNewlines(text),
    flags: {},
    saved: { hasMark, hasReturns: text.includes("\r\n") },
  };
  // BurrTools counts so.
  return isBurrTools(puzzle) ? { ...puzzle, flags: { "up-to-symmetry": true } } : puzzle;
}

/** @param {Puzzle} puzzle */
export function save({ name, text, saved }) {
  const lines = saved?.hasReturns ? text.replaceAll("\n", "\r\n") : text;
  download(name.replace(/^.*[/\\]/, ""), (saved?.hasMark ? "\ufeff" : "") + lines);
}

/**
 * The screen for a file that is not UTF-8, whose bytes do not say which letters they are.
 * @type {(name: string, base64: string, open: (file: File) => void) => Element}
 */
export function encodingChoice(name, base64, open) {
  const bytes = fromBase64(base64);
  const sample = html("pre", { class: "printed", tabindex: 0, "aria-label": "Lines with such letters" });
  const choice = select("It was saved as", ENCODINGS, show);
  const text = () => new TextDecoder(choice.box.value).decode(bytes);
  function show() {
    const lines = text().match(/.{0,24}[^\0-\x7f].{0,24}/g) ?? [];
    sample.textContent = lines.slice(0, LINES_SHOWN).join("\n");
  }
  show();
  // A spreadsheet reads UTF-8 rightly only after a byte-order mark.
  const mark = /\.[ct]sv$/i.test(name) ? "\ufeff" : "";
  const accept = button("Open it so", () => open(new File([mark, text()], name)), { class: "primary" });
  return html(
    "section",
    { class: "card stack", "aria-busy": "false" },
    html("h2", {}, "Are these letters right?"),
    html("p", {}, `${name} is not in UTF-8. Choose what makes its letters right. Save will write UTF-8.`),
    html("div", { class: "row" }, choice.element, accept),
    sample,
  );
}
