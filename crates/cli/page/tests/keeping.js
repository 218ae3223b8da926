// No action destroys the only copy of anything.

import assert from "node:assert/strict";
import { test } from "node:test";
import { pricedQueens } from "./problems.js";
import { excover, fixture, open, openFile, SERVER_ONLY, serve, visit } from "./studio.js";

const galleryTexts = (page) =>
  page.evaluate(() => Object.values(localStorage).map((record) => JSON.parse(record).puzzle.text));

test("another grid leaves the puzzle in the gallery, and Undo outlasts a reload", async (t) => {
  const { page, press, field, drag, kept, reload } = await open(t, "squares.toml");
  await drag("Board", "3,0,0");
  const drawn = await kept();
  await field("Grid").selectOption("hexagon");
  assert.match(await kept(), /hexagon/);
  assert((await galleryTexts(page)).includes(drawn));
  await reload();
  await press("Undo");
  assert.equal(await kept(), drawn);
});

test("a new sudoku, another size and Clear each leave the old one", async (t) => {
  const { page, press, field, kept, keys, reload } = await openFile(
    t,
    "mine.txt",
    "# mine\n1...............\n",
  );
  const all = [await kept()];
  for (const [start, sign] of [
    [() => press("Clear"), /^# mine\n\.{16}\n$/],
    [() => press("Make a new one"), /^[.1-4]{16}\n/],
    [() => field("Size").selectOption("6"), /^\. \. \. \|/],
  ]) {
    await start();
    await page.waitForFunction(
      (sign) =>
        new RegExp(sign).test(JSON.parse(localStorage[`excover:${location.hash.slice(1)}`]).puzzle.text),
      sign.source,
    );
    const fresh = await kept();
    await field("Row 1, column 1").focus();
    await keys(fresh.startsWith("4") ? "3" : "4");
    all.push(await kept());
  }
  const stored = await galleryTexts(page);
  assert.deepEqual(
    all.filter((text) => !stored.includes(text)),
    [],
  );
  await reload();
  await keys(Array(6).fill("Control+z").join(" "));
  assert.equal(await kept(), all[0]);
});

test("what was undone and then drawn over is still in the history", async (t) => {
  const { press, field, drag, kept, reload } = await open(t, "squares.toml");
  await drag("Board", "3,0,0");
  const undone = await kept();
  await press("Undo");
  await drag("Board", "4,4,0");
  await reload();
  await press("History");
  await field("Version").fill("1");
  assert.equal(await kept(), undone);
});

test("what release 2 stored opens whole", async (t) => {
  const { page, ask, field, download, settled } = await open(t, "my-table.csv");
  const puzzle = {
    name: "old.csv",
    family: "matrix",
    text: fixture("matrix/shifts.csv"),
    flags: { force: [1, 2] },
  };
  await page.evaluate(
    (record) => {
      localStorage["excover:draft-old"] = record;
      location.hash = "draft-old";
    },
    JSON.stringify({ puzzle, time: 1 }),
  );
  await page.waitForFunction(() => document.title.startsWith("old.csv"));
  await settled();
  assert.deepEqual([await download("Save"), await field("With options").inputValue()], [puzzle.text, "1,2"]);
  assert.equal(await ask("Count"), "1 solution");
});

test("with no room in the browser, a puzzle lasts as long as the page", async (t) => {
  const { page, drag, said, download, settled } = await open(t, "squares.toml", {});
  await page.evaluate(() => {
    for (let length = 1 << 22; length >= 1; length /= 2)
      try {
        for (;;) localStorage[`filler${localStorage.length}`] = "x".repeat(length);
      } catch {}
  });
  await drag("Board", "3,0,0");
  assert.match(await said("#alert"), /no room/);
  await page.getByRole("link", { name: "Gallery" }).click();
  await page.getByRole("link", { name: "squares.toml" }).click();
  await settled();
  assert.match(await download("Save"), /####\n#\.\.\./);
});

test("a digit changes only its own cell of the text", async (t) => {
  const line = `12${"0".repeat(79)}`;
  const hex = `# hex\n0A.F5${".".repeat(11)}\n${`${".".repeat(16)}\n`.repeat(15)}`;
  const { field, keys, kept, load } = await open(t, "my-sudoku.txt");
  for (const [text, key, old, fresh] of [
    [`# mine\nquiz,level\n${line},easy\n${line},hard\n`, "7", "120", "127"],
    [hex, "c", "0A.F", "0ACF"],
  ]) {
    await load("puzzles.txt", text);
    await field("Row 1, column 3").focus();
    await keys(key);
    assert.equal(await kept(), text.replace(old, fresh));
  }
  assert.equal(await field("Row 1, column 1").inputValue(), "0");
});

test("a stroke changes only what was drawn", async (t) => {
  const { press, drag, kept, load } = await open(t, "squares.toml");
  const box = "board = '2x1x3' # flat\nmoves = 'rotate'\nset = 'dominoes'\n";
  const spaced =
    "board = '''\n  # # #\n  # . #\n  '''\nlabels = '''\n  a  b  c\n  d     e\n  '''\nset = 'soma'\n";
  for (const [text, tool, from, to, edited] of [
    [box, "Cells", "0,3,0", "1,3,0", box.replace("x3", "x4")],
    [box, "Colours", "0,2,0", "0,2,0", `${box}colours = """\n#\n#\n\n#\n#\n\nb\n#\n"""\n`],
    [spaced, "Gaps", "0,1,0", "0,1,0", spaced.replace("# # #", "# + #")],
    [spaced, "Cells", "0,2,0", "0,2,0", spaced.replace("# # #", "# # .").replace("  c", "")],
  ]) {
    await load("mine.toml", text);
    await press(tool);
    await drag("Board", from, to);
    assert.equal(await kept(), edited);
  }
  await load("mine.toml", "board = '1x2'\n");
  await press("Board: add a layer");
  await drag("Board", "0,0,1", "0,1,1");
  assert.equal(await kept(), 'board = """\n##\n\n##\n"""\n', "as 1x2x2 it would lie down");
});

test("a file keeps its letters, its line ends and its byte-order mark", async (t) => {
  const table = "crew,Mon,Tue\r\nMüller,1,0\r\nBob,0,1\r\n";
  const { page, press, ask, download, load, reload } = await openFile(
    t,
    "rota.csv",
    Buffer.from(table, "latin1"),
  );
  assert.equal(await page.locator(".printed").textContent(), "Müller,1,0");
  await press("Open it so");
  await ask("Solve");
  await reload();
  const saved = await download("Save");
  assert.deepEqual([saved, excover(["matrix"], saved)], [`\ufeff${table}`, "Müller\nBob\n\n"]);
  await load("plain.csv", table);
  assert.equal(await download("Save"), table);
});

test("a search outlasts keys in the file's name and in the answer to check, and Stop keeps its best", async (t) => {
  const text = pricedQueens(40);
  const { page, press, field, headline, said } = await openFile(t, "queens.dlx", text);
  await page.getByText("More questions").click();
  await press("Count");
  await page.locator(".running", { hasText: "running for" }).waitFor();
  await field("An answer to check").pressSequentially("r1");
  await field("File").fill("other.dlx");
  assert.equal(await said(".command code"), "excover solve other.dlx --count");
  await press("Stop");
  assert.equal(await headline(), "Stopped, with no full answer");
  assert.match(await said(".result"), /At least \d+ solution/);

  await press("Cheapest");
  await page.getByText(/^Best so far: \d+\. None is below \d+/).waitFor();
  await press("Stop");
  assert.equal(await headline(), "Stopped: the best so far");
  const [, cost] = (await said(".cost")).match(/^Cost (\d+)\. Not proved: none is below \d+$/);
  await field("An answer to check").fill(`cost ${cost}\n${await said(".printed")}`);
  await press("Check");
  await page.getByText("The answer is right").waitFor();
});

test(
  "neither a reload nor a restart loses a drawing, and the file stays as it is",
  SERVER_ONLY,
  async (t) => {
    const name = "tiling/pentominoes-3x20.toml";
    const [before, words] = [fixture(name), ["--no-open", `fixtures/${name}`]];
    const first = await serve(words);
    t.after(first.stop);
    const { page, drag, download, settled, reload, press } = await visit(t, first.address);
    await drag("Board", "0,0,0");
    const drawn = await download("Save");
    await reload();
    assert.equal(await download("Save"), drawn);
    await first.stop();
    await press("Count");
    await page.getByText("does not answer").waitFor();
    await drag("Board", "0,1,0");
    await page.getByText("That change is lost").waitFor();
    await settled();
    const second = await serve([...words, `--port=${new URL(first.address).port}`]);
    t.after(second.stop);
    await page.goto(second.address);
    await settled();
    assert.equal(await download("Save"), drawn);
    await press("Undo");
    assert.deepEqual([await download("Save"), fixture(name)], [before, before]);
    assert.notEqual(drawn, before);
  },
);
