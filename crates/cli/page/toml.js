// Finds and replaces the values of a tiling's TOML, and leaves its comments and layout alone.
// The server is the judge of the text: this only has to find its way in one that is sound.

/** @typedef {string | number | (string | number)[]} Value */
/** @typedef {{start: number, from: number, to: number, end: number, value: Value}} Entry */
/** @typedef {{start: number, end: number, entries: Map<string, Entry>}} Table */

const SCALAR = String.raw`"""(?:[^\\]|\\[^])*?"""|'''[^]*?'''|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|[\w.+-]+`;
const REST = String.raw`[^\S\n]*(?:#.*)?(?:\n|$)`;
const LIST = String.raw`\[(?:\s|,|#.*\n|(?:${SCALAR})(?=[\s,#\]]))*\]`;
const LINE = String.raw`(?:(?<lead>[^\S\n]*(?<key>[\w-]+)\s*=[^\S\n]*)(?<value>${LIST}|${SCALAR})|[^\S\n]*(?<piece>\[\[\s*piece\s*\]\]))?${REST}`;

/** @type {(text: string) => string | number} */
function scalar(text) {
  const quotes = /^("""|'''|"|')/.exec(text)?.[0];
  if (!quotes) return `${Number(text)}` === text ? Number(text) : text;
  const inner = text.slice(quotes.length, -quotes.length).replace(/^\n/, "");
  if (quotes[0] === "'") return inner;
  return inner.replace(/\\(u[\da-fA-F]{4}|["\\bfnrt])/g, (code) => JSON.parse(`"${code}"`));
}

/**
 * The top table, and then each piece; or nothing if the text has more in it than that.
 * @param {string} text
 * @returns {Table[] | null}
 */
export function tables(text) {
  /** @type {Table[]} */
  const found = [{ start: 0, end: 0, entries: new Map() }];
  const line = new RegExp(LINE, "y");
  while (line.lastIndex < text.length) {
    const start = line.lastIndex;
    const parts = line.exec(text)?.groups;
    if (!parts) return null;
    const [table, end] = [found[found.length - 1], line.lastIndex];
    if (parts.piece) found.push({ start, end, entries: new Map() });
    if (!parts.key) continue;
    const words = parts.value.match(new RegExp(`#.*|${SCALAR}`, "g")) ?? [];
    const values = words.filter((word) => word[0] !== "#").map(scalar);
    const from = start + parts.lead.length;
    table.entries.set(parts.key, {
      start,
      from,
      to: from + parts.value.length,
      end,
      value: parts.value[0] === "[" ? values : values[0],
    });
    table.end = end;
  }
  return found;
}

/** @type {(value: Value) => string} */
function written(value) {
  if (Array.isArray(value)) return `[${value.map(written).join(", ")}]`;
  if (typeof value === "number" || !value.includes("\n")) return JSON.stringify(value);
  return `"""\n${value.replace(/["\\]/g, "\\$&")}"""`;
}

/**
 * The text with these keys of one table set, or removed where a value is `undefined`.
 * @param {string} text
 * @param {number} place 0 for the top table, and from 1 for a piece.
 * @param {Record<string, Value | undefined>} values
 */
export function withValues(text, place, values) {
  return Object.entries(values).reduce((text, [key, value]) => {
    const table = tables(text)?.[place];
    if (!table) return text;
    const entry = table.entries.get(key);
    if (value === undefined) return entry ? text.slice(0, entry.start) + text.slice(entry.end) : text;
    if (entry) return text.slice(0, entry.from) + written(value) + text.slice(entry.to);
    const before = text.slice(0, table.end).replace(/[^\n]$/, "$&\n");
    return `${before}${key} = ${written(value)}\n${text.slice(table.end)}`;
  }, text);
}

/** @type {(text: string, place: number) => string} */
export function withoutPiece(text, place) {
  const table = tables(text)?.[place];
  return table ? text.slice(0, table.start).replace(/\n\n$/, "\n") + text.slice(table.end) : text;
}

/** @type {(text: string, values: Record<string, Value>) => string} */
export function withPiece(text, values) {
  const longer = `${text.trimEnd()}\n\n[[piece]]\n`;
  return withValues(longer, (tables(longer)?.length ?? 0) - 1, values);
}
