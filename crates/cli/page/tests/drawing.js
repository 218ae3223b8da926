// Strokes on a tiling do what they seem to.

import assert from "node:assert/strict";
import { test } from "node:test";
import { excover, open, openFile } from "./studio.js";

test("a second click on a control is a second click on that control", async (t) => {
  const { page, figure, kept } = await open(t, "squares.toml");
  const twice = (name) => page.getByRole("button", { name, exact: true }).dblclick({ delay: 60 });
  for (const name of [
    "Board: add a row above",
    "Board: add a column on the left",
    "Add a piece",
    "Add a piece",
  ])
    await twice(name);
  await twice("Piece 1: add a row above");
  await kept();
  await twice("Remove piece 2");
  const text = await kept();
  assert(text.includes(`"""\n......\n......\n${"..####\n".repeat(3)}"""`), text);
  assert.deepEqual(text.match(/name = .*/g), ['name = "A"', 'name = "C"', 'name = "D"']);
  assert.equal(await figure("Piece 1").locator(".cell").getAttribute("data-at"), "2,0,0");
});

test("a stroke outlasts whatever arrives while it is drawn", async (t) => {
  const { page, press, middle, kept, settled, hold } = await open(t, "squares.toml");
  const top = () =>
    page
      .locator(".figure")
      .first()
      .evaluate((board) => board.getBoundingClientRect().top + scrollY);
  const before = await top();
  await press("Add a piece");
  const release = await hold();
  assert.equal(await top(), before, "a message that goes moves nothing");
  await press("Add a piece");
  await page.mouse.move(...(await middle("Piece 1", "0,1,0")));
  await page.mouse.down();
  await release();
  await settled();
  await page.mouse.move(...(await middle("Piece 1", "0,2,0")));
  await page.mouse.up();
  assert.deepEqual((await kept()).match(/shape = .*/g), ['shape = "###"', 'shape = "#"']);
});

test("removing gaps adds no cell", async (t) => {
  const { press, drag, kept } = await openFile(t, "gaps.toml", "board = '+.+#'\nset = 'dominoes'\n");
  await press("Gaps");
  await drag("Board", "0,0,0", "0,5,0");
  assert.equal(await kept(), "board = '#.##'\nset = 'dominoes'\n");
});

test("triangles that are all gaps point as before", async (t) => {
  const text = "grid = 'triangle'\nboard = '''\nv^v\n^v^\n'''\n[[piece]]\nshape = '^v^'\n";
  const { page, press, drag, figure, kept, reload } = await openFile(t, "gaps.toml", text);
  const outlines = () =>
    figure("Board")
      .locator(".cell, .gap")
      .evaluateAll((all) => all.map((cell) => cell.getAttribute("points")));
  const before = await outlines();
  await press("Gaps");
  await drag("Board", "0,0,0", "0,2,0");
  await drag("Board", "1,0,0", "1,2,0");
  await reload();
  assert.deepEqual([await outlines(), await page.locator(".gap").count()], [before, 6]);
  assert.equal(
    excover(["tiling", "--count"], await kept()),
    excover(["tiling", "--count"], `empty = 3\n${text}`),
  );
  await press("Gaps");
  await drag("Board", "1,2,0");
  assert.match(await kept(), /\+\+\+\n\+\+\^/);
});

test("a new piece has a new name, and a removed one takes its layer with it", async (t) => {
  const { page, press, field, kept } = await open(t, "squares.toml");
  await field("soma").check();
  await press("Add a piece");
  await press("Add a piece");
  await press("Piece 1: add a layer");
  await press("Remove piece 1");
  await press("Add a piece");
  assert.deepEqual((await kept()).match(/name = .*/g), ['name = "D"', 'name = "C"']);
  assert.deepEqual(await page.locator(".piece .layers [aria-pressed]").allTextContents(), ["1", "1"]);
  await field("Name").first().fill("B");
  await kept();
  assert.match(await page.locator(".piece .hint").first().textContent(), /Another piece has this name/);
});

test("a board is sized by a box, and zoomed", async (t) => {
  const { press, field, figure, keys, drag, kept, said } = await open(t, "squares.toml");
  const width = async () => (await figure("Board").boundingBox()).width;
  assert.equal(await field("Size").inputValue(), "3x4");
  for (const size of ["3 x 4 x 5", "500x500", "2x40"]) {
    await field("Size").fill(size);
    await keys("Enter");
    assert.equal((await kept()).match(/\d[\dx]+/)[0], size.replaceAll(" ", ""));
  }
  const fitted = await width();
  await press("Board: zoom in");
  await press("Board: zoom in");
  assert.equal(Math.round((10 * (await width())) / fitted), 20);
  await drag("Board", "1,39,0");
  assert.match(await kept(), /#{40}\n#{39}\./);
  await field("Grid").selectOption("hexagon");
  await kept();
  await field("Size").fill("2x3");
  await keys("Enter");
  assert.match(await kept(), /"""\n # # #\n# # #\n/);
  await field("Size").fill("big");
  await keys("Enter");
  assert.match(await said("#alert"), /such as 6x10/);
});

test("a given piece is laid with one click, turned, moved and lifted", async (t) => {
  const { page, press, ask, drag, kept, load, said } = await open(t, "squares.toml");
  const given = () =>
    kept().then(() =>
      page.locator("polygon[data-given]").evaluateAll((all) => all.map(({ dataset }) => dataset.at)),
    );
  await load("box.toml", "board = '3x20'\nset = 'pentominoes'\n");
  await press("Given");
  await press("Give U");
  const forms = new Set();
  for (let turn = 0; turn < 4; turn++) {
    await drag("Board", `1,${turn % 2 ? 1 : 9},0`);
    const cells = await given();
    assert.equal(cells.length, 5);
    forms.add((await kept()).split("given")[1].replace(/^\.+$|\.+$/gm, ""));
    await press("Turn");
  }
  assert.equal(forms.size, 4);
  assert.equal(await ask("Count"), `${Number(excover(["tiling", "--count"], await kept()))} solutions`);
  await page.locator(".figure").first().focus();
  await page.keyboard.press("Space");
  assert.equal(await kept(), "board = '3x20'\nset = 'pentominoes'\n");
  await drag("Board", "4,0,0");
  assert.match(await said("#alert"), /U does not fit there/);

  await load(
    "strip.toml",
    "grid = 'triangle'\nboard = 'v^v^v'\n[[piece]]\nname = 'A'\nshape = '^v'\n[[piece]]\nshape = 'v^v'\n",
  );
  await press("Given");
  await press("Give B");
  for (let turn = 0; turn < 6 && !(await given()).length; turn++)
    await drag("Board", "0,0,0").then(() => press("Turn"));
  assert.deepEqual(await given(), ["0,0,0", "0,1,0", "0,2,0"]);
  assert.equal(await ask("Count"), "1 solution");
});

test("faults are told in a drawer's words, and cover nothing", async (t) => {
  const { page, press, drag, field, said, text } = await open(t, "squares.toml", {
    viewport: { width: 360, height: 640 },
  });
  assert.match(await said(".messages"), /^There are no pieces yet\. Tick a set, or add a piece\./);
  const [messages, editor] = await Promise.all(
    [".messages", ".tiling"].map((part) => page.locator(part).boundingBox()),
  );
  assert(messages.y + messages.height <= editor.y);
  await press("Add a piece");
  await drag("Piece 1", "0,0,0");
  assert.match(await said(".messages"), /^Piece 1: there are no cells yet/);
  await press("Undo");
  await page.locator(".piece").getByLabel("Count").fill("many");
  assert.match(await said(".messages"), /^Piece 1, count: type a number, a range such as 1-3/);
  await page.locator(".piece").getByLabel("Count").fill("");
  await field("Empty cells").fill("-1");
  assert.match(await said(".messages"), /^Empty cells: type a number/);
  await press("Text");
  await text().fill("board = 6x10");
  assert.match(await said(".messages"), /^Line 1: this has no quotes around it/);
});

test("a set takes a count, and pieces to leave out", async (t) => {
  const { ask, field, kept, said } = await open(t, "squares.toml");
  await field("trominoes").check();
  await field("Count of each").fill("any");
  await field("Leave out").fill("V");
  assert.equal(await ask("Count"), "3 solutions");
  assert.match(await said(".meaning"), /any number of times/);
  await field("Leave out").fill("V, Q");
  assert.match(await said(".messages"), /^Leave out: no piece of the sets is named Q/);
  await field("trominoes").uncheck();
  assert.doesNotMatch(await kept(), /set|count|without/);
});
