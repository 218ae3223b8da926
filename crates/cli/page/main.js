// Shows the screen that the address names, and opens files.

import { announce, fill } from "./dom.js";
import { Draft, newId, storedDrafts } from "./draft.js";
import { BLANKS, gallery, puzzleOf } from "./gallery.js";
import { post, start } from "./server.js";
import { workspace } from "./workspace.js";

/** @import {OpenedFile} from "./server.js" */

const UNKNOWN = "The family of this file is not clear. Choose it under Family.";
const known = await start();
const [main, open] = ["main", "open"].map((id) => /** @type {HTMLElement} */ (document.getElementById(id)));
const picker = /** @type {HTMLInputElement} */ (document.getElementById("file"));
let screen = new AbortController();

/** @param {OpenedFile} file */
const asPuzzle = ({ name, family, text }) => ({
  name: name.replace(/\.gz$/, ""),
  family: family ?? "solve",
  text,
  flags: {},
});

/** The edits to a file come back as long as the file is the same. @param {OpenedFile} file */
async function idOf({ name, text }) {
  const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(`${name}\n${text}`));
  return `file-${new DataView(hash).getBigUint64(0).toString(16)}`;
}
const fileId = known.file && (await idOf(known.file));

/** @param {string} id */
function draftOf(id) {
  const stored = storedDrafts().find((draft) => draft.id === id);
  if (known.file && id === fileId) {
    const draft = new Draft(id, asPuzzle(known.file));
    if (!known.file.family) announce(UNKNOWN);
    if (stored && stored.puzzle.text !== draft.puzzle.text)
      announce("These are your unsaved changes to this file. Undo goes back to the file.");
    if (stored) draft.change(stored.puzzle);
    return draft;
  }
  const example = [...known.gallery, ...BLANKS].find(({ name }) => id === `example-${name}`);
  return stored ? new Draft(id, stored.puzzle) : example && new Draft(null, puzzleOf(example));
}

/** @param {Draft | undefined} draft */
function show(draft) {
  screen.abort();
  screen = new AbortController();
  fill(main, draft ? workspace(draft, known.families, screen.signal) : gallery(known, screen.signal));
  scrollTo(0, 0);
}

function route() {
  announce("");
  show(draftOf(location.hash.slice(1) || fileId || ""));
}

/** @param {File | undefined} chosen */
async function load(chosen) {
  if (!chosen) return;
  for await (const { file, fault } of post(chosen)) {
    if (fault) announce(fault.message);
    if (!file) continue;
    const draft = new Draft(newId(), asPuzzle(file));
    announce(file.family ? "" : UNKNOWN);
    history.pushState(null, "");
    draft.store();
    show(draft);
  }
  picker.value = "";
}

open.addEventListener("click", () => picker.click());
picker.addEventListener("change", () => load(picker.files?.[0]));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  load(event.dataTransfer.files[0]);
});
addEventListener("hashchange", route);
route();
