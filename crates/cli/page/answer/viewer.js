// A solid solution that can be turned and drawn apart, and downloaded as it then looks.

import { button, download, html, labelled, svg } from "../dom.js";
import { player } from "./player.js";
import { SIDE, scene } from "./scene.js";

/** @import {Solid, View} from "../server.js" */
/** @import {Angle, Shape} from "./scene.js" */

const [INK, PAPER] = ["#263238", "#ffffff"];
/** The canvas has this many pixels to one of the scene, to be sharp on any screen. */
const DETAIL = 2.5;

/** @param {Shape[]} shapes Many small ones need thin lines. */
const lineWidth = (shapes) => Math.min(1.5, 40 / Math.sqrt(shapes.length));

/** @param {number[][]} points */
const path = (points) => `M${points.map((point) => point.map((own) => own.toFixed(1))).join("L")}`;

/** A move must say which copy of a piece it means. @param {string[]} names */
const toldApart = (names) =>
  names.map((name, nth) =>
    names.indexOf(name) === names.lastIndexOf(name)
      ? name
      : `${name}#${names.slice(0, nth + 1).filter((own) => own === name).length}`,
  );

/** @type {(canvas: HTMLCanvasElement, shapes: Shape[]) => void} */
function paint(canvas, shapes) {
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.setTransform(DETAIL, 0, 0, DETAIL, canvas.width / 2, canvas.height / 2);
  pen.clearRect(-SIDE, -SIDE, 2 * SIDE, 2 * SIDE);
  Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineCap: "round", lineJoin: "round" });
  /** @type {(lines: number[][][], colour: string, width: number) => void} */
  const trace = (lines, colour, width) => {
    pen.beginPath();
    for (const line of lines)
      for (const [nth, [x, y]] of line.entries()) nth ? pen.lineTo(x, y) : pen.moveTo(x, y);
    Object.assign(pen, { fillStyle: colour, strokeStyle: colour, lineWidth: width });
    pen.stroke();
  };
  for (const { points, edges, colour, label } of shapes) {
    trace([[...points, points[0]]], colour, 0.5);
    pen.fill();
    trace(edges, INK, lineWidth(shapes));
    if (!label) continue;
    pen.font = `600 ${label.size}px sans-serif`;
    pen.fillText(label.text, label.at[0], label.at[1]);
  }
}

/** @param {Shape[]} shapes */
function asSvg(shapes) {
  const [corner, width] = [-SIDE / 2, lineWidth(shapes)];
  const drawing = svg(
    "svg",
    {
      viewBox: `${corner} ${corner} ${SIDE} ${SIDE}`,
      "font-family": "sans-serif",
      "font-weight": 600,
      "text-anchor": "middle",
      "stroke-linecap": "round",
      "stroke-linejoin": "round",
    },
    svg("rect", { x: corner, y: corner, width: SIDE, height: SIDE, fill: PAPER }),
  );
  for (const { points, edges, colour, label } of shapes) {
    drawing.append(
      svg("path", { d: `${path(points)}Z`, fill: colour, stroke: colour, "stroke-width": 0.5 }),
      svg("path", { d: edges.map(path).join(""), stroke: INK, "stroke-width": width }),
    );
    if (!label) continue;
    const { text, at, size } = label;
    // XML has no way to write control characters.
    const written = text.replace(/[\p{Cc}\ufffe\uffff]/gu, "\ufffd");
    drawing.append(svg("text", { x: at[0], y: at[1] + 0.35 * size, "font-size": size, fill: INK }, written));
  }
  return new XMLSerializer().serializeToString(drawing);
}

/**
 * @param {Solid} solid
 * @param {View} view
 * @param {Angle} angle It is changed in place, and so lasts from one solution to the next.
 * @param {() => string} name That of a file to download, without its ending.
 */
export function viewer(solid, { data, colours }, angle, name) {
  const declared = (data?.pieces ?? []).map(({ name }) => name);
  const names = data?.moves?.length ? toldApart(declared) : declared;
  const look = scene(solid, names, colours);
  const canvas = html("canvas", {
    class: "solid",
    width: SIDE * DETAIL,
    height: SIDE * DETAIL,
    role: "img",
    "aria-label": "The solution in three dimensions",
  });
  let frame = 0;
  const moves = data?.moves?.length ? player(solid, data.moves, names, draw) : undefined;
  const shapes = () => look(angle, moves?.shifts());

  /** A large solid takes longer to paint than a slider to move. */
  function draw() {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => paint(canvas, shapes()));
  }

  /** @type {(key: keyof Angle, min: number, max: number) => HTMLInputElement} */
  const slider = (key, min, max) =>
    html("input", {
      type: "range",
      min,
      max,
      value: angle[key],
      oninput: (event) => {
        angle[key] = Number(event.target.value);
        draw();
      },
    });
  const [turn, tilt] = [slider("turn", 0, 360), slider("tilt", -90, 90)];
  canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
  canvas.addEventListener("pointermove", (event) => {
    if (!canvas.hasPointerCapture(event.pointerId)) return;
    turn.value = `${(angle.turn - event.movementX + 360) % 360}`;
    tilt.value = `${angle.tilt + event.movementY}`;
    Object.assign(angle, { turn: Number(turn.value), tilt: Number(tilt.value) });
    draw();
  });
  paint(canvas, shapes());
  return html(
    "div",
    { class: "stack" },
    html("div", { class: "paper" }, canvas),
    moves?.element,
    html(
      "div",
      { class: "row sliders" },
      labelled("Turn", turn),
      labelled("Tilt", tilt),
      labelled("Explode", slider("apart", 0, 100)),
    ),
    html(
      "div",
      {},
      button("Download picture", () => download(`${name()}.svg`, asSvg(shapes()))),
    ),
  );
}
