// The studio's main jobs.

import assert from "node:assert/strict";
import { test } from "node:test";
import { excover, open } from "./studio.js";

test("the gallery has every family, and today's date", async (t) => {
  const { page, ask, settled, module } = await open(t, "none", {});
  assert.equal(await page.locator(".preview > *").count(), await page.locator(".tile").count());
  const { families, gallery } = await (await module("server.js")).evaluate(({ start }) => start());
  for (const { name } of families)
    assert(await page.getByText(gallery.find(({ family }) => family === name).title).count(), name);
  await page.clock.setFixedTime(new Date(2030, 11, 25, 12));
  await page.getByRole("link", { name: "Today on the calendar" }).click();
  await settled();
  assert.equal(await ask("Count"), "92 solutions");
  assert.equal(
    await page.locator(".command code").textContent(),
    "excover tiling calendar.toml --leave 'Dec 25' --count",
  );
});

test("what is drawn is the file that the command reads, and can be undone", async (t) => {
  const { page, press, ask, drag, download } = await open(t, "squares.toml");
  await drag("Board", "3,0,0", "3,3,0");
  await press("Add a piece");
  await drag("Piece 1", "0,1,0");
  await page.locator(".piece").getByLabel("Count").fill("any");
  assert.equal(await ask("Count"), "36 solutions");
  assert.equal(excover(["tiling", "--count"], await download("Save")), "36\n");

  await press("Gaps");
  await drag("Board", "0,0,0", "0,3,0");
  await press("Given");
  await drag("Board", "3,3,0");
  await press("Colours");
  await drag("Board", "1,0,0");
  await drag("Piece 1", "0,0,0");
  const saved = await download("Save");
  for (const picture of ["++++\n####", "....\n..AA", "####\nb###", "\nb#\n"])
    assert(saved.includes(picture), saved);
  assert.equal(
    await ask("Count"),
    `${Number(excover(["tiling", "--count"], saved)).toLocaleString("en")} solutions`,
  );
  for (let stroke = 0; stroke < 4; stroke++) await page.keyboard.press("Control+z");
  assert.equal(await ask("Count"), "36 solutions");
});

test("hexagons, triangles and layers are drawn from the keyboard", async (t) => {
  for (const [example, set, keys, board] of [
    [
      "hexagons.toml",
      "trihexes",
      "ArrowDown ArrowDown ArrowRight ArrowRight Space",
      " # # .\n# # #\n # # #\n",
    ],
    ["triangles.toml", "diamonds", "Space ArrowDown ArrowDown Enter", ".v^v^\nv^v^v\n^....\n"],
    ["squares.toml", "soma", "Shift+Tab Shift+Tab Enter Tab Tab Tab Space", "####\n\n#...\n"],
  ]) {
    const { page, download } = await open(t, example);
    await page.getByLabel(set, { exact: true }).check();
    await page.getByRole("application", { name: "Board" }).focus();
    for (const key of keys.split(" ")) await page.keyboard.press(key);
    const saved = await download("Save");
    assert(saved.includes(board) && saved.includes(`set = "${set}"`), saved);
    assert.match(excover(["tiling", "--count"], saved), /^\d+\n$/);
  }
});

test("drawing keeps comments and labels, and typing shows a fault in its place", async (t) => {
  const { page, press, drag, text, settled } = await open(t, "squares.toml");
  await press("Text");
  await text().fill("# é😀\nboard = '1x2' # mine\nlabels = 'a b'\nsett = 'dominoes'\n");
  await settled();
  assert.equal(await page.locator(".text-editor mark").textContent(), "sett");
  assert.match(await page.locator(".messages").textContent(), /Line 4.*did you mean `set`/);
  await press("Draw");
  await drag("Board", "1,0,0");
  await press("Text");
  assert.equal(
    await text().inputValue(),
    `# é😀\nboard = """\n##\n#.\n""" # mine\nlabels = 'a b -'\nsett = 'dominoes'\n`,
  );
});

test("edits keep their order and the file's comments, however slow the server is", async (t) => {
  const { page, press, drag, text, download, settled, hold } = await open(t, "squares.toml");
  const file = `# mine\nboard = '1x2'\n# how\nmoves = 'fixed'\n\n# first\n[[piece]]\nname = 'A'\nshape = '#'\n`;
  await press("Text");
  await text().fill(file);
  await press("Draw");
  await page.getByRole("application", { name: "Piece 1" }).waitFor();
  await settled();

  const release = await hold();
  await page.getByLabel("Moves").selectOption("");
  for (const set of ["dominoes", "soma"]) await page.getByLabel(set, { exact: true }).check();
  await press("Add a piece");
  await press("Add a piece");
  await press("Remove piece 1");
  await drag("Board", "0,2,0");
  await drag("Board", "0,3,0");
  await press("Undo");
  const saved = download("Save");
  await release();
  const piece = (name) => `\n[[piece]]\nname = "${name}"\nshape = "#"\n`;
  assert.equal(
    await saved,
    `# mine\nboard = '1x3'\nset = ["dominoes", "soma"]\n# how\n\n# first\n${piece("C")}${piece("D")}`,
  );
  await settled();
  assert.equal(await page.getByRole("application", { name: "Board" }).locator(".cell").count(), 3);
  assert.equal(await page.getByLabel("Name", { exact: true }).first().inputValue(), "C");
});

test("a sudoku is typed into its grid", async (t) => {
  const { page, ask, settled } = await open(t, "my-sudoku.txt");
  await page.getByLabel("Size").selectOption("4");
  await settled();
  await page.getByLabel("Row 1, column 1").focus();
  for (const key of "1 ArrowDown ArrowRight 2".split(" ")) await page.keyboard.press(key);
  assert.equal(await ask("Count"), "12 solutions");
  assert.equal(await ask("Unique?"), "More than one solution");
  await page.getByLabel("Row 1, column 4").fill("1");
  assert.equal(await ask("Solve"), "No solution");
  assert.match(await page.locator(".reason").textContent(), /r1c1 and r1c4/);
});

test("every question is answered", async (t) => {
  const { page, press, ask, download } = await open(t, "shifts.csv");
  assert.equal(await ask("Browse"), "All 3 solutions");
  await ask("Cheapest");
  assert.equal(await page.locator(".cost").textContent(), "Cost 365");
  await press("Next ›");
  assert.equal(await page.locator(".cost").textContent(), "Cost 370");
  assert.match(await ask("Sample"), /^10 random draws, which gave [123] solutions?$/);
  await page.getByText("More questions").click();
  await ask("Fewest options");
  assert.equal(await page.locator(".printed").textContent(), "Ann\nBob\n");
  assert.match(await download("Download a proof"), /% the claim.*\nend pseudo-Boolean proof;\n$/s);
  assert.match(await download("Download the OPB"), /^\* #variable= /);
  await ask("Frequencies");
  assert.match(await page.locator(".printed").textContent(), /^2\tAnn\n1\tBob/);
  await ask("Estimate");
  assert.match(await page.locator(".printed").textContent(), /3 exactly/);
  assert.match(await download("Export LP"), /Minimize/);
  for (const [rows, verdict] of [
    ["Ann\nBob", "right"],
    ["Ann\nCy", "wrong"],
  ]) {
    await page.getByLabel("An answer to check").fill(rows);
    assert.equal(await ask("Check"), `The answer is ${verdict}`);
  }
  await page.getByLabel("With options", { exact: true }).fill("1");
  assert.equal(await ask("Count"), "2 solutions");
});

test("a count shows progress, stops, and never outlives its puzzle", async (t) => {
  const { page, press, text, settled } = await open(t, "squares.toml");
  await press("Text");
  await text().fill("board = '14x15'\nset = ['hexominoes', 'pentominoes']");
  await press("Count");
  await page.locator(".running", { hasText: "running for" }).waitFor();
  await press("Stop");
  await page.getByText("Stopped, with no full answer").waitFor();
  await press("Count");
  await text().fill("board = '1x2'\nset = 'dominoes'");
  assert.equal(await page.locator(".headline").count(), 0);
  await settled();
  assert.equal(await page.locator(".headline").count(), 0);
});

test("a piece named <script> is drawn as text", async (t) => {
  const { page, press, ask, text, download } = await open(t, "squares.toml");
  await press("Text");
  for (const board of ["1x2", "2x2x2"]) {
    await text().fill(`board = '${board}'\n[[piece]]\nname = '<script>'\nshape = '##'\ncount = 4`);
    await ask("Solve");
    assert(
      (await page.locator(".result .paper text").allTextContents()).some((own) => own.includes("<script>")),
    );
    assert.equal(await page.locator("body script").count(), 0);
    assert.match(await download("Download picture"), /&lt;script&gt;/);
  }
});

test("a new problem starts as DLX text or as a table", async (t) => {
  const { page, ask, settled } = await open(t, "my-table.csv");
  for (const start of ["DLX text", "Table"]) {
    await page.getByRole("link", { name: "Gallery" }).click();
    await page.getByRole("link", { name: start, exact: true }).click();
    await settled();
    assert.equal(await ask("Count"), "1 solution");
  }
});
