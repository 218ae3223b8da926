// Solid solutions, and the files of BurrTools.

import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { facesOf } from "../answer/solids.js";
import { excover, fixture, open, openFile } from "./studio.js";

/** The viewer's canvas, once it has been painted. */
const painted = (page) =>
  page
    .locator(".solid")
    .evaluate((canvas) => new Promise((resolve) => requestAnimationFrame(() => resolve(canvas.toDataURL()))));

/** The share of the pixels in which an SVG document and the viewer clearly differ. */
const unlike = (page, drawing) =>
  page.locator(".solid").evaluate(async (canvas, drawing) => {
    const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(drawing)}` });
    await image.decode();
    const [own, other] = [canvas, image].map((source) => {
      const pen = new OffscreenCanvas(200, 200).getContext("2d");
      pen.fillStyle = "white";
      pen.fillRect(0, 0, 200, 200);
      pen.drawImage(source, 0, 0, 200, 200);
      return pen.getImageData(0, 0, 200, 200).data;
    });
    return own.filter((level, at) => Math.abs(level - other[at]) > 90).length / own.length;
  }, drawing);

test("a downloaded picture is turned and exploded as on the screen", async (t) => {
  const { page, ask, download } = await open(t, "soma.toml");
  await ask("Solve");
  const [first, pictures] = [await download("Download picture"), new Set([await painted(page)])];
  for (const slider of ["Turn", "Explode"]) {
    await page.getByRole("slider", { name: slider }).fill("77");
    pictures.add(await painted(page));
  }
  assert.equal(pictures.size, 3);
  assert((await unlike(page, await download("Download picture"))) < 0.02);
  assert((await unlike(page, first)) > 0.04);
});

test("a solid of 2,744 cubes turns", async (t) => {
  const { page, ask } = await openFile(
    t,
    "large.toml",
    "board = '14x14x14'\n[[piece]]\nshape = '1x1x14'\ncount = 'any'",
  );
  await ask("Solve");
  const before = await painted(page);
  await page.getByRole("slider", { name: "Turn" }).fill("77");
  assert.notEqual(await painted(page), before);
});

test("a packed BurrTools file lists its problems by name, and counts as BurrTools does", async (t) => {
  const text = fixture("tiling/two-problems.xmpuzzle").replace(
    /<problem [^>]*?(?=>)/,
    '<problem name="Easy &lt;b&gt;"',
  );
  const { page, ask, field, said } = await openFile(t, "two problems.xmpuzzle", gzipSync(text));
  const names = await field("Problem").locator("option").allTextContents();
  assert.deepEqual([names[0], names.length], ["1. Easy <b>", 2]);
  await field("Problem").selectOption("2");
  const counts = [["--up-to-symmetry"], []].map((flags) =>
    Number(excover(["tiling", "--count", "--puzzle=2", ...flags], text)),
  );
  assert.notEqual(...counts);
  assert.equal(Number.parseInt(await ask("Count"), 10), counts[0]);
  assert.match(await said(".command code"), /--up-to-symmetry --puzzle 2 --count/);
  await page.getByLabel("Up to symmetry").uncheck();
  assert.equal(Number.parseInt(await ask("Count"), 10), counts[1]);
});

test("a disassembly is played forwards and backwards, with its level", async (t) => {
  const { page, press, ask, said, download } = await open(t, "burr.toml");
  const file = "crates/studio/gallery/burr.toml";
  const { level, moves, pieces } = JSON.parse(
    excover(["tiling", file, "--apart", "--why", "--format=json"]),
  ).solution;
  const still = () =>
    page
      .locator('.player[aria-busy="false"]')
      .waitFor()
      .then(() => download("Download picture"));
  await ask("Solve");
  assert.deepEqual([await said(".cost"), await said(".move")], [`Level ${level}`, "Assembled."]);
  const pictures = [await still()];
  for (const [nth, move] of moves.slice(0, 2).entries()) {
    await press("Next move");
    pictures.push(await still());
    const told = await said(".move");
    assert(told.startsWith(`Move ${nth + 1} of ${moves.length}: slide ${pieces[move.pieces[0]].name}`), told);
  }
  const slider = page.getByRole("slider", { name: "Move" });
  await slider.fill(`${moves.length - 2}`);
  await press("Play");
  pictures.push(await still());
  assert.match(await said(".move"), RegExp(`^Move ${moves.length} of ${moves.length}: take out`));
  assert.equal(new Set(pictures).size, 4);
  await slider.fill("3");
  await press("Previous move");
  assert.equal(await still(), pictures[2]);
  await press("Play backwards");
  assert.equal(await still(), pictures[0]);
});

test("a solution downloads as STL, and a puzzle for BurrTools", async (t) => {
  const { page, ask, field, bytes, download, said, press } = await open(t, "burr.toml");
  const words = ["tiling", "crates/studio/gallery/burr.toml", "--apart"];
  await ask("Solve");
  await page.getByText("Print in 3D").click();
  await field("Cell, in mm").fill("0");
  await press("Download STL");
  assert.match(await said(".result .fault"), /^The cell is 0 mm/);
  await field("Cell, in mm").fill("12,5");
  assert.deepEqual(
    await bytes("Download STL"),
    excover([...words, "--format=stl", "--cell=12.5"], "", "buffer"),
  );
  await page.getByText("More questions").click();
  assert.equal(await download("Export BurrTools"), excover([...words, "--export", "--format=xmpuzzle"]));
});

test("spheres are drawn in the hollows of the layer below, and shown as balls", async (t) => {
  const { page, press, ask, drag, middle, kept, download } = await open(t, "spheres.toml");
  await press("Board: layer 2");
  const [[x, y], below] = [await middle("Board", "0,0,1"), await page.locator(".below").nth(4).boundingBox()];
  assert.deepEqual(
    [below.x - x, below.y - y].map((gap) => Math.abs(gap) < 1.5),
    [true, true],
  );
  await press("Add a piece");
  await press("Piece 1: add a layer");
  await drag("Piece 1", "0,0,1");
  await page.locator(".piece").getByLabel("Count").fill("7");
  const text = await kept();
  assert.match(text, /shape = """\n#\n\n#\n"""/);
  assert.equal(await ask("Count"), `${Number(excover(["tiling", "--count"], text))} solutions`);
  await ask("Solve");
  assert.equal((await download("Download picture")).match(/<text/g).length, 14);
});

test("pieces of prisms and of tetrahedra are shown with the volume that they have", async (t) => {
  const { module, page, ask, load } = await open(t, "my-table.csv");
  const cross = (a, b) => [1, 2, 0].map((n) => a[n] * b[(n + 1) % 3] - a[(n + 1) % 3] * b[n]);
  const cone = ({ corners: [tip, ...rest] }) =>
    rest
      .slice(1)
      .reduce(
        (sum, corner, nth) =>
          sum + cross(rest[nth], corner).reduce((dot, part, axis) => dot + part * tip[axis], 0) / 6,
        0,
      );
  for (const [name, ofCell] of [
    ["prisms", () => Math.sqrt(3) / 4],
    ["rhombic", () => 1 / 24],
    ["tetra-octa", ([row]) => (row % 3 === 1 ? 1 / 3 : 1 / 6)],
  ]) {
    const text = fixture(`tiling/${name}.xmpuzzle`);
    await load(`${name}.xmpuzzle`, text);
    await ask("Solve");
    assert.equal(await page.locator(".solid").count(), 1);
    const solid = await (await module("server.js")).evaluate(
      async ({ fetchAll }, ask) => (await fetchAll({ ask })).views[0].solid,
      { puzzle: { name, family: "tiling", text }, question: { kind: "first" } },
    );
    const total = (all, part) => all.reduce((sum, own) => sum + part(own), 0).toFixed(6);
    assert.deepEqual(
      facesOf(solid).map((faces) => total(faces, cone)),
      solid.pieces.map((cells) => total(cells, ofCell)),
    );
  }
});
