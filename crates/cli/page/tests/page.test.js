import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { excover, launch, root, serve, visit } from "./studio.js";

const [server, browser] = await Promise.all([serve(), launch()]);
after(() => Promise.all([server.stop(), browser.close()]));
const open = (t, example, options) => visit(t, browser, `${server.address}#example-${example}`, options);

test("the gallery has every family, and today's date", async (t) => {
  const { page, ask, settled } = await open(t, "none");
  assert.equal(await page.locator(".preview > *").count(), await page.locator(".tile").count());
  const { families, gallery } = await (await fetch(`${server.address}start`)).json();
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
  const { page, press, ask, drag, download, settled } = await open(t, "squares.toml");
  await drag("Board", "3,0,0", "3,3,0");
  await press("Add a piece");
  // A message that goes can move the page under the pointer.
  await page.getByRole("application", { name: "Piece 1" }).waitFor();
  await settled();
  await drag("Piece 1", "0,1,0");
  await page.getByLabel("Count", { exact: true }).fill("any");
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
  for (const picture of ["++++\n####", "....\n...A", "####\nb###", "b#\n"])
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
    ["squares.toml", "soma", "Tab Tab Enter Shift+Tab Shift+Tab Space", "####\n\n#...\n"],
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
  assert.match(await page.locator(".messages").textContent(), /line 4.*did you mean `set`/);
  await press("Draw");
  await drag("Board", "1,0,0");
  await press("Text");
  assert.equal(
    await text().inputValue(),
    `# é😀\nboard = """\n##\n#.\n""" # mine\nlabels = """\na b\n-\n"""\nsett = 'dominoes'\n`,
  );
});

test("edits keep their order and the file's comments, however slow the server is", async (t) => {
  const { page, press, drag, text, download, settled } = await open(t, "squares.toml");
  const file = `# mine\nboard = '1x2'\n# how\nmoves = 'fixed'\n\n# first\n[[piece]]\nname = 'A'\nshape = '#'\n`;
  await press("Text");
  await text().fill(file);
  await press("Draw");
  await page.getByRole("application", { name: "Piece 1" }).waitFor();
  await settled();

  let release;
  const held = new Promise((resolve) => {
    release = resolve;
  });
  await page.route("**/request", (route) => held.then(() => route.continue()));
  await page.getByLabel("Moves").selectOption("");
  for (const set of ["dominoes", "soma"]) await page.getByLabel(set, { exact: true }).check();
  await press("Add a piece");
  await press("Add a piece");
  await press("Remove piece 1");
  await drag("Board", "0,2,0");
  await drag("Board", "0,3,0");
  await press("Undo");
  const saved = download("Save");
  release();
  const piece = (name) => `\n[[piece]]\nname = "${name}"\nshape = "#"\n`;
  assert.equal(
    await saved,
    `# mine\nboard = """\n###\n"""\nset = ["dominoes", "soma"]\n# how\n\n# first\n${piece("B")}${piece("C")}`,
  );
  await settled();
  assert.equal(await page.getByRole("application", { name: "Board" }).locator(".cell").count(), 3);
  assert.equal(await page.getByLabel("Name", { exact: true }).first().inputValue(), "B");
});

test("a sudoku is typed into its grid", async (t) => {
  const { page, ask, settled } = await open(t, "my-sudoku.txt");
  await page.getByLabel("Size").selectOption("4");
  await settled();
  await page.getByLabel("Row 1, column 1").focus();
  for (const key of "1 ArrowDown ArrowRight ArrowRight 2".split(" ")) await page.keyboard.press(key);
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
  assert.equal(await ask("Sample"), "10 solutions, drawn at random");
  await page.getByText("More questions").click();
  await ask("Fewest pieces");
  assert.equal(await page.locator(".printed").textContent(), "Ann\nBob\n");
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

test("no solution shows why on the board", async (t) => {
  const { page, ask } = await open(t, "impossible.toml");
  assert.equal(await ask("Solve"), "No solution");
  const { why } = JSON.parse(
    excover(["tiling", join(root, "crates/cli/page/gallery/impossible.toml"), "--why", "--format=json"]),
  );
  assert.equal(
    await page.locator(".result [fill-opacity]").count(),
    why.reason.match(/at row/g).length,
  );
  assert(await page.locator(".result [fill-opacity]").count());
});

test("a count shows progress, stops, and never outlives its puzzle", async (t) => {
  const { page, press, text, settled } = await open(t, "squares.toml");
  await press("Text");
  await text().fill("board = '14x15'\nset = ['hexominoes', 'pentominoes']");
  await press("Count");
  await page.locator(".running", { hasText: "solutions" }).waitFor();
  await press("Stop");
  await page.getByText("Stopped, with no full answer").waitFor();
  await press("Count");
  await text().fill("board = '1x2'\nset = 'dominoes'");
  assert.equal(await page.locator(".headline").count(), 0);
  await settled();
  assert.equal(await page.locator(".headline").count(), 0);
});

test("a packed BurrTools file opens, and its solid turns and explodes", async (t) => {
  const { page, ask, settled } = await open(t, "soma.toml");
  await ask("Solve");
  const drawn = new Set([await page.locator(".solid").innerHTML()]);
  for (const slider of ["Turn", "Explode"]) {
    await page.getByRole("slider", { name: slider }).fill("77");
    drawn.add(await page.locator(".solid").innerHTML());
  }
  assert.equal(drawn.size, 3);
  const buffer = gzipSync(readFileSync(join(root, "fixtures/tiling/two-problems.xmpuzzle")));
  await page
    .locator("#file")
    .setInputFiles({ name: "two problems.xmpuzzle", mimeType: "application/gzip", buffer });
  await page.getByLabel("Puzzle, of 2").fill("2");
  await settled();
  assert.equal(await ask("Count"), "9 solutions");
});

test("a piece named <script> is drawn as text", async (t) => {
  const { page, press, ask, text, download } = await open(t, "squares.toml");
  await press("Text");
  for (const [board, picture] of [
    ["1x2", ".paper"],
    ["2x2x2", ".solid"],
  ]) {
    await text().fill(`board = '${board}'\n[[piece]]\nname = '<script>'\nshape = '##'\ncount = 4`);
    await ask("Solve");
    assert((await page.locator(`.result ${picture} text`).allTextContents()).includes("<script>"));
    assert.equal(await page.locator("body script").count(), 0);
    assert.match(await download("Download picture"), /&lt;script&gt;/);
  }
});

test("neither a reload nor a restart loses a drawing, and the file stays as it is", async (t) => {
  const file = "fixtures/tiling/pentominoes-3x20.toml";
  const [before, first] = [readFileSync(join(root, file), "utf8"), await serve(file)];
  t.after(first.stop);
  const { page, drag, download, settled, press } = await visit(t, browser, first.address);
  await drag("Board", "0,0,0");
  const drawn = await download("Save");
  await page.reload();
  await settled();
  assert.equal(await download("Save"), drawn);
  await first.stop();
  await press("Count");
  await page.getByText("does not answer").waitFor();
  await drag("Board", "0,1,0");
  await page.getByText("That change is lost").waitFor();
  const second = await serve(file, `--port=${new URL(first.address).port}`);
  t.after(second.stop);
  await page.goto(second.address);
  await settled();
  assert.equal(await download("Save"), drawn);
  await press("Undo");
  assert.deepEqual([await download("Save"), readFileSync(join(root, file), "utf8")], [before, before]);
  assert.notEqual(drawn, before);
});

test("at a phone's width nothing overflows, and every control has a name", async (t) => {
  for (const example of ["none", "calendar.toml", "sudoku.txt", "crews.dlx"]) {
    const { page, ask } = await open(t, example, {
      viewport: { width: 360, height: 740 },
      colorScheme: "dark",
    });
    if (example !== "none") await ask("Solve");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, example);
    const isNameless = (control) => !(control.ariaLabel || control.labels?.length || control.textContent);
    assert.equal(
      await page.evaluate(
        `[...document.querySelectorAll("a, button, input, select, textarea")].filter(${isNameless}).length`,
      ),
      0,
    );
  }
});
