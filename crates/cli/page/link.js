// A puzzle in the fragment of an address, which a browser sends to no server: its JSON, packed as
// zlib and written in Base64 for URLs. Whoever made the link may have put anything there.

import { fromBase64 } from "./dom.js";
import { withNewlines } from "./files.js";
import { isFlag } from "./flags.js";
import { MOST_BYTES } from "./server.js";

/** @import {Family, Puzzle} from "./server.js" */

const PREFIX = "puzzle=";
/** Deflate grows at most a thousandfold, so a slice cannot go far past the limit. */
const SLICE_BYTES = 1024;
const DAMAGED = "This link is cut short or damaged. Ask for all of it, or for the puzzle as a file.";
const TOO_LARGE = "This link holds more than the page can take.";
const UNKNOWN = "This link holds a family or a setting that this version of the studio does not know.";

/** @param {string} fragment */
export const isLink = (fragment) => fragment.startsWith(PREFIX);

/** The page's address with the puzzle as it is now, and none of its history. @param {Puzzle} puzzle */
export async function linkTo({ name, family, text, flags }) {
  const json = new Blob([JSON.stringify({ name, family, text, flags })]);
  const packed = await new Response(
    json.stream().pipeThrough(new CompressionStream("deflate")),
  ).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  const code = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return `${location.origin}${location.pathname}#${PREFIX}${code}`;
}

/** Nothing if it is too large. @param {Uint8Array<ArrayBuffer>} packed */
async function unpack(packed) {
  let [taken, size] = [0, 0];
  const slices = new ReadableStream({
    pull(stream) {
      if (taken < packed.length) stream.enqueue(packed.subarray(taken, taken + SLICE_BYTES));
      else stream.close();
      taken += SLICE_BYTES;
    },
  });
  const reader = slices.pipeThrough(new DecompressionStream("deflate")).getReader();
  const parts = [];
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    size += part.value.length;
    if (size > MOST_BYTES) return void reader.cancel();
    parts.push(part.value);
  }
  return new Blob(parts).text();
}

/** @param {unknown} value */
const isSetting = (value) =>
  Array.isArray(value)
    ? value.every(Number.isInteger)
    : ["string", "number", "boolean"].includes(typeof value);

/** @type {(fragment: string, families: Family[]) => Promise<{puzzle?: Puzzle, fault?: string}>} */
export async function puzzleInLink(fragment, families) {
  try {
    // A mail may have wrapped it, or left a full stop at its end.
    const code = decodeURIComponent(fragment.slice(PREFIX.length)).replace(/[^\w-]/g, "");
    const json = await unpack(fromBase64(code.replaceAll("-", "+").replaceAll("_", "/")));
    if (json === undefined) return { fault: TOO_LARGE };
    const { name, family, text, flags = {} } = JSON.parse(json);
    const hasTexts = [name, family, text].every((own) => typeof own === "string");
    if (!hasTexts || flags.constructor !== Object || !Object.values(flags).every(isSetting))
      return { fault: DAMAGED };
    // Flags reach the command that the page offers to copy.
    if (!families.some((own) => own.name === family) || !Object.keys(flags).every(isFlag))
      return { fault: UNKNOWN };
    return { puzzle: { name, family, text: withNewlines(text), flags } };
  } catch {
    return { fault: DAMAGED };
  }
}
