// Shows the screen that the address names, and opens files.

import { announce, fill, html, notice } from "./dom.js";
import { Draft } from "./draft.js";
import { encodingChoice, puzzleIn } from "./files.js";
import { BLANKS, gallery, puzzleOf } from "./gallery.js";
import { isLink, puzzleInLink } from "./link.js";
import { post, start } from "./server.js";
import { isAllStored, newId, stored } from "./storage.js";
import { workspace } from "./workspace.js";

/** @import {OpenedFile} from "./server.js" */

const UNKNOWN = "The family of this file is not clear. Choose it under Family.";
const ELSEWHERE =
  "This address names a puzzle that this browser does not keep. It was deleted, or is in another browser.";
const known = await start();
const [main, open] = ["main", "open"].map((id) => /** @type {HTMLElement} */ (document.getElementById(id)));
const picker = /** @type {HTMLInputElement} */ (document.getElementById("file"));
let screen = new AbortController();

/** The edits to a file come back as long as the file is the same. @param {OpenedFile} file */
async function idOf({ name, text, bytes }) {
  const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(`${name}\n${bytes ?? text}`));
  return `file-${new DataView(hash).getBigUint64(0).toString(16)}`;
}
const fileId = known.file && (await idOf(known.file));

/** @param {(closed: AbortSignal) => Element} build */
function show(build) {
  screen.abort();
  screen = new AbortController();
  // A screen may have a better place for it.
  main.before(notice);
  fill(main, build(screen.signal));
  scrollTo(0, 0);
}

/** @param {Draft} draft */
const edit = (draft) => show((closed) => workspace(draft, known.families, closed));

/** @type {(file: OpenedFile, id: string) => void} */
function begin(file, id) {
  const { name, bytes } = file;
  if (bytes) return show(() => encodingChoice(name, bytes, (decoded) => load(decoded, id)));
  const [own, kept] = [puzzleIn(file), stored(id)];
  const draft = kept?.history ? new Draft(id, kept.puzzle, kept.history) : new Draft(id, own);
  if (kept) draft.change(kept.puzzle);
  else if (file !== known.file) draft.store();
  edit(draft);
  if (draft.puzzle.text !== own.text)
    announce("These are your unsaved changes to this file. Undo goes back to the file.");
  else if (!file.family && !kept) announce(UNKNOWN);
}

/** Its puzzle has no id until it is changed, so it takes the place of nothing. @param {string} fragment */
async function follow(fragment) {
  show(() => html("p", { class: "hint", "aria-busy": "true" }, "Opening the link…"));
  const { signal } = screen;
  const { puzzle, fault } = await puzzleInLink(fragment, known.families);
  if (signal.aborted) return;
  if (puzzle) edit(new Draft(null, puzzle));
  else showGallery(fault);
}

function showGallery(message = "") {
  show((closed) => gallery(known, closed));
  announce(message);
}

function route() {
  announce("");
  const id = location.hash.slice(1) || fileId || "";
  if (isLink(id)) return void follow(id);
  const [kept, example] = [
    stored(id),
    [...known.gallery, ...BLANKS].find(({ name }) => id === `example-${name}`),
  ];
  if (known.file && id === fileId && !(kept && known.file.bytes)) begin(known.file, id);
  else if (kept) edit(new Draft(id, kept.puzzle, kept.history));
  else if (example) edit(new Draft(null, puzzleOf(example)));
  else showGallery(id.startsWith("draft-") ? ELSEWHERE : "");
}

/** @type {(chosen: File | undefined, id?: string) => Promise<void>} */
async function load(chosen, id) {
  if (!chosen) return;
  for await (const { file, fault } of post(chosen)) {
    announce(fault?.message ?? "");
    if (!file) continue;
    if (!id) history.pushState(null, "", "#opening");
    begin(file, id ?? newId());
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
addEventListener("beforeunload", (event) => isAllStored() || event.preventDefault());
addEventListener("hashchange", route);
route();
