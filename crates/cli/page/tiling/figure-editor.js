// One figure with its controls. They stand above it, so that they stay in place when it grows.

import { arrange, button, hint, html } from "../dom.js";
import { figureCanvas } from "./canvas.js";
import { Figure } from "./figure.js";

/** @import {Table} from "../server.js" */
/** @import {Brush} from "./brushes.js" */
/** @import {Change} from "./canvas.js" */

const ZOOM = 1.4;

/** @type {(name: string, figure: Figure, side: number, brush: () => Brush | null, commit: (change: Change) => void) => {element: Element, show(figure: Figure, name: string): void}} */
function drawable(name, first, side, brush, commit) {
  const canvas = figureCanvas(first, side, brush, commit);
  /** @type {(text: string, title: string, act: () => void) => HTMLButtonElement} */
  const control = (text, title, act) => button(text, act, { title });
  const controls = [
    control("↓", "Add a row above", () => canvas.change((figure) => figure.shift(0))),
    control("→", "Add a column on the left", () => canvas.change((figure) => figure.shift(1))),
    control("−", "Zoom out", () => canvas.zoom(1 / ZOOM)),
    control("+", "Zoom in", () => canvas.zoom(ZOOM)),
    control("Fit", "Fit in its place", () => canvas.zoom(0)),
  ];
  const adder = control("+ Layer", "Add a layer", () => showLayer(canvas.layers()));
  /** @type {HTMLButtonElement[]} */
  const tabs = [];
  const [row, layers] = [html("div", { class: "row" }, ...controls), html("div", { class: "layers" })];

  /** @param {number} layer */
  function showLayer(layer) {
    canvas.showLayer(layer);
    showControls();
  }

  function showControls() {
    for (let layer = tabs.length; layer < canvas.layers(); layer++)
      tabs.push(control(`${layer + 1}`, `Layer ${layer + 1}`, () => showLayer(layer)));
    for (const [layer, tab] of tabs.entries()) tab.ariaPressed = `${layer === canvas.layer()}`;
    for (const own of [...controls, adder, ...tabs]) own.ariaLabel = `${name}: ${own.title.toLowerCase()}`;
    canvas.element.ariaLabel = `${name}. Arrow keys move, and Space draws.`;
    arrange(layers, first.grid.hasLayers ? [adder, ...tabs.slice(0, canvas.layers())] : []);
  }

  const frame = html("div", { class: "frame", tabindex: -1 }, canvas.element);
  return {
    element: html("div", { class: "figure-editor" }, row, layers, frame, canvas.spoken),
    show(figure, own) {
      name = own;
      canvas.show(figure);
      showControls();
    },
  };
}

/**
 * @param {number} side The rows and columns of an empty one.
 * @param {() => Brush | null} brush
 * @param {(change: Change) => void} commit
 */
export function figureEditor(side, brush, commit) {
  const element = html("div");
  /** @type {{grid: unknown, editor: ReturnType<typeof drawable>} | undefined} */
  let shown;
  /** What it was drawn from; nothing once it has been drawn on. */
  let source = "";

  /** @type {(tables: Table[], place: number) => void} */
  function show(tables, place) {
    const now = JSON.stringify([tables[place], tables[0].grid, tables[0].moves, place]);
    if (now === source) return;
    source = now;
    const [figure, name] = [Figure.read(tables, place), place ? `Piece ${place}` : "Board"];
    if (!figure)
      return arrange(element, [hint("This is too large to draw, or has a fault. Edit it as text.")]);
    if (shown?.grid !== figure.grid) {
      const editor = drawable(name, figure, side, brush, (change) => {
        source = "";
        commit(change);
      });
      shown = { grid: figure.grid, editor };
    }
    shown.editor.show(figure, name);
    arrange(element, [shown.editor.element]);
  }

  /** The next figure is shown at its own size, from its first layer. */
  function reset() {
    [shown, source] = [undefined, ""];
  }
  return { element, show, reset };
}
