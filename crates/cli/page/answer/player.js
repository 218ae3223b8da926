// Plays a disassembly, forwards and backwards.

import { button, html, labelled } from "../dom.js";
import { inSpace, plus } from "./solids.js";

/** @import {Move, Solid} from "../server.js" */
/** How far each piece has been moved, or nothing for one that is out of the picture. @typedef {(number[] | null)[]} Shifts */

const MS_PER_MOVE = 600;
/** Along rows, columns and layers, as the layers are drawn. */
const WAYS = [
  ["back", "forward"],
  ["left", "right"],
  ["down", "up"],
];

/**
 * Each move with the pieces that still hold together before it, where those lie, and how far it is shown to go.
 * @param {Solid} solid
 * @param {Move[]} moves
 */
function stages(solid, moves) {
  let shifts = solid.pieces.map(() => [0, 0, 0]);
  const parts = solid.pieces.map(() => 0);
  return moves.map((move, nth) => {
    const [own, way] = [parts[move.pieces[0]], inSpace(solid, move.by)];
    const before = shifts.map((shift, piece) => (parts[piece] === own ? shift : null));
    const along = (/** @type {number[]} */ point) =>
      inSpace(solid, point).reduce((sum, at, axis) => sum + at * way[axis], 0);
    /** How far the others reach in the move's direction, and how far those that move reach against it. */
    const reaches = [-Infinity, -Infinity];
    for (const [piece, cells] of solid.pieces.entries()) {
      const side = Number(move.pieces.includes(piece));
      for (const cell of before[piece] ? cells : [])
        reaches[side] = Math.max(reaches[side], (1 - 2 * side) * along(plus(cell, shifts[piece])));
    }
    const length = Math.hypot(...way);
    const times = move.out ? Math.max(reaches[0] + reaches[1] + 2 * length, length) / length ** 2 : 1;
    if (move.out) for (const piece of move.pieces) parts[piece] = nth + 1;
    else shifts = shifts.map((shift, piece) => (move.pieces.includes(piece) ? plus(shift, move.by) : shift));
    return { move, before, times };
  });
}

/** @type {(move: Move, names: string[]) => string} */
function describe({ pieces, by, out }, names) {
  const who = new Intl.ListFormat("en-GB").format(pieces.map((piece) => names[piece]));
  const ways = by.flatMap((own, axis) =>
    own ? [(out ? "" : `${Math.abs(own)} `) + WAYS[axis][Number(own > 0)]] : [],
  );
  return `${out ? "take out" : "slide"} ${who}, ${ways.join(" and ")}`;
}

/** @type {(solid: Solid, moves: Move[], names: string[], draw: () => void) => {element: Element, shifts(): Shifts | undefined}} */
export function player(solid, moves, names, draw) {
  const all = stages(solid, moves);
  /** In moves, and where it is on its way to. */
  let [time, goal, frame] = [0, 0, 0];
  const slider = html("input", { type: "range", min: 0, max: all.length, value: 0 });
  const caption = html("p", { class: "move", "aria-live": "polite" });
  /** @type {(text: string, label: string, end: number) => HTMLButtonElement} */
  const play = (text, label, end) =>
    button(text, () => run(goal === end && time !== end ? (end ? Math.ceil : Math.floor)(time) : end), {
      "aria-label": label,
    });
  const [rewind, forward] = [play("« Play", "Play backwards", 0), play("Play »", "Play", all.length)];
  const step = (/** @type {number} */ by) =>
    run(Math.min(Math.max(Math.abs(goal - time) > 1 ? Math.round(time) + by : goal + by, 0), all.length));

  function show() {
    const move = Math.ceil(time);
    slider.value = `${move}`;
    slider.ariaValueText = move
      ? `Move ${move} of ${all.length}: ${describe(all[move - 1].move, names)}.`
      : "Assembled.";
    if (caption.textContent !== slider.ariaValueText) caption.textContent = slider.ariaValueText;
    rewind.ariaPressed = `${goal === 0 && time > 1}`;
    forward.ariaPressed = `${goal === all.length && time < goal - 1}`;
    element.ariaBusy = `${time !== goal}`;
    draw();
  }

  /** @param {number} to */
  function run(to) {
    cancelAnimationFrame(frame);
    const [from, started] = [time, performance.now()];
    const isCalm = matchMedia("(prefers-reduced-motion)").matches;
    goal = to;
    const advance = () => {
      const due = (performance.now() - started) / MS_PER_MOVE;
      const gone = isCalm ? Math.floor(due) + 1 : due;
      time = gone >= Math.abs(goal - from) ? goal : from + Math.sign(goal - from) * gone;
      show();
      if (time !== goal && element.isConnected) frame = requestAnimationFrame(advance);
    };
    advance();
  }
  slider.addEventListener("input", () => {
    time = slider.valueAsNumber;
    run(time);
  });

  function shifts() {
    if (!time) return undefined;
    const { move, before, times } = all[Math.ceil(time) - 1];
    const share = (time - Math.ceil(time) + 1) * times;
    return before.map(
      (shift, piece) => shift && (move.pieces.includes(piece) ? plus(shift, move.by, share) : shift),
    );
  }

  const element = html(
    "div",
    { class: "stack player" },
    html(
      "div",
      { class: "segments" },
      rewind,
      button("‹ Move", () => step(-1), { "aria-label": "Previous move" }),
      button("Move ›", () => step(1), { "aria-label": "Next move" }),
      forward,
    ),
    labelled("Move", slider),
    caption,
  );
  show();
  return { element, shifts };
}
