// Offers a link to the puzzle.

import { announce, button, copier, hint, html, labelled, plural } from "./dom.js";
import { linkTo } from "./link.js";

/** @import {Puzzle} from "./server.js" */

/** Firefox opens no address of over 2^20 characters. */
const MOST_CHARACTERS = 1_000_000;
const SAFE_CHARACTERS = 2000;
const TOO_LARGE = "This puzzle is too large for a link. Save it, and send the file.";

/** @type {(puzzle: Puzzle, screen: Element) => Promise<void>} */
export async function share(puzzle, screen) {
  const link = await linkTo(puzzle);
  if (link.length > MOST_CHARACTERS) return announce(TOO_LARGE);
  if (!screen.isConnected) return;
  const box = html("input", {
    readonly: true,
    value: link,
    "data-own-undo": true,
    onfocus: () => box.select(),
  });
  /** @type {HTMLDialogElement} */
  const dialog = html(
    "dialog",
    { class: "card", "aria-label": "Share", onclose: () => dialog.remove() },
    html(
      "div",
      { class: "stack" },
      labelled("Link to this puzzle", box),
      hint("The link holds the puzzle as it is now, with its settings. Nothing is uploaded."),
      link.length > SAFE_CHARACTERS &&
        hint(`It has ${plural(link.length, "character")}, and some chat programs cut so long a link.`),
      html(
        "div",
        { class: "row" },
        copier(() => link, { class: "primary" }),
        button("Close", () => dialog.close()),
      ),
    ),
  );
  screen.append(dialog);
  dialog.showModal();
}
