// What the page shows is so.

import assert from "node:assert/strict";
import { test } from "node:test";
import { pricedQueens } from "./problems.js";
import { excover, fixture, open, openFile } from "./studio.js";

test("options are picked by name and by range, and a slip is told in plain words", async (t) => {
  const { page, ask, field, said } = await open(t, "shifts.csv");
  for (const [label, list, count, flag] of [
    ["With options", "Ann", "2 solutions", "--force 1 "],
    ["With options", "ann, Bob", "1 solution", "--force 1,2 "],
    ["Without options", "3-5", "1 solution", "--force 1,2 --forbid 3,4,5 "],
  ]) {
    await field(label).fill(list);
    assert.equal(await ask("Count"), count);
    assert((await said(".command code")).includes(flag));
  }
  await page.getByText("How the table is read").click();
  for (const [label, typed, words] of [
    ["Without options", "Zed", "Without options: no option is named `Zed`."],
    ["Without options", "9".repeat(30), "is not among the 6 options"],
    ["Secondary columns", "-1", "Secondary columns: “-1” is not a whole number."],
    ["Secondary columns", "9", "“Secondary columns” is 9"],
  ]) {
    await field(label).fill(typed);
    assert((await said(".messages")).includes(words), await said(".messages"));
  }
  assert.equal(await ask("Count"), "No answer");
  assert(await page.locator(".command").isHidden());
});

test("with no date, the calendar says which day it answers for", async (t) => {
  const { ask, field, said } = await open(t, "calendar.toml");
  await field("Leave uncovered").fill("");
  assert.equal(await ask("Count"), "64 solutions");
  assert.equal(await field("Leave uncovered").getAttribute("placeholder"), "Jan 1");
  assert.match(await said(".result"), /With Jan 1 left uncovered/);
});

test("Check takes the page's own solution, and the command's answer to a whole file", async (t) => {
  const { page, ask, field, load, said } = await open(t, "my-problem.dlx");
  async function check(answer) {
    await page
      .getByText("More questions")
      .evaluate(({ parentElement }) => parentElement.setAttribute("open", ""));
    await field("An answer to check").fill(answer);
    return ask("Check");
  }
  for (const [name, choose] of [
    ["domino/sample.in"],
    ["triangle/equal-pieces.in"],
    ["tiling/two-problems.xmpuzzle", () => field("Problem").selectOption("2")],
    ["dominosa/game-ids.in", () => page.getByLabel(/^Puzzle, of/).fill("2")],
  ]) {
    await load(name.split("/")[1], fixture(name));
    await choose?.();
    await ask("Solve");
    const own = await said(".printed");
    assert.equal(await check(own), "The answer is right", name);
    assert.equal(await check(own.replace(/.*\n.*\n$/, "")), "The answer is wrong", name);
  }
  assert.equal(await check(excover(["dominosa"], fixture("dominosa/game-ids.in"))), "The answer is right");
});

test("a reason marks what it says, with a legend", async (t) => {
  const { page, ask, load, said } = await openFile(t, "clash.txt", `.5${".".repeat(17)}5${".".repeat(61)}`);
  const marks = () =>
    page
      .locator(".result [fill-opacity]")
      .evaluateAll((all) =>
        all.map((mark) => [mark.cy, mark.cx].map((at) => Math.floor(at.baseVal.value / 40))),
      );
  assert.equal(await ask("Solve"), "No solution");
  assert.match(await said(".reason"), /r1c2 and r3c2/);
  assert.deepEqual(await marks(), [
    [0, 1],
    [2, 1],
  ]);
  const board = `.#######\n${"########\n".repeat(6)}#######.`;
  await load("chess.toml", `board = """\n${board}"""\n[[piece]]\nshape = "##"\ncount = 31`);
  await ask("Solve");
  assert.equal((await marks()).length, 62);
  assert.deepEqual(await page.locator(".legend text").allTextContents(), [
    "30 black cells",
    "32 white cells",
  ]);
});

test("headlines and figures say what was asked", async (t) => {
  const { page, ask, field, load, said } = await open(t, "shifts.csv");
  assert.equal(await ask("Cheapest"), "All 3 solutions, the best first");
  await page.getByText("More questions").click();
  await ask("Fewest options");
  assert.equal(await said(".cost"), "2 options");
  await load("knapsack.lp", fixture("matrix/knapsack.lp"));
  assert.equal(await ask("Maximise"), "The 5 solutions with the greatest totals");
  assert.equal(
    (await said(".cost")).replace("Total", "cost"),
    excover(["matrix"], fixture("matrix/knapsack.lp")).split("\n")[0],
  );
  await load("box.toml", "board = '3x20'\nset = 'pentominoes'");
  await field("Up to symmetry").check();
  assert.equal(await ask("Count"), "2 solutions");
  assert.match(await said(".result"), /Up to symmetry/);
});

test("only a count forecasts its time, and only once the forecast holds", async (t) => {
  const { page, press, module } = await openFile(t, "queens.dlx", pricedQueens(40));
  const progress = await module("answer/progress.js");
  const statuses = (kind, lefts) =>
    progress.evaluate(
      ({ progressDisplay }, [kind, lefts]) => {
        let seconds = 0;
        window.isTampered = true;
        performance.now = () => 1000 * seconds;
        const { element, take } = progressDisplay({ kind }, "piece", () => {});
        return lefts.map((secondsLeft) => {
          seconds += 2;
          take({ fraction: 0.1, solutions: "0", secondsLeft, best: null, bound: null });
          return element.textContent.split(", ")[1] ?? "";
        });
      },
      [kind, lefts],
    );
  await press("Cheapest");
  assert.doesNotMatch(await page.locator(".running", { hasText: "None is below" }).textContent(), /left|%/);
  await press("Stop");
  assert.deepEqual(await statuses("count", [1e9, 60, 58, 56, 500]), [
    "",
    "",
    "",
    "roughly 56 seconds left",
    "",
  ]);
  assert.deepEqual(await statuses("why", [60, 58, 56]), ["", "", ""]);
});

test("where there is no solution, the closest is offered", async (t) => {
  const { page, ask, said } = await open(t, "impossible.toml");
  assert.equal(await ask("Count"), "0 solutions");
  assert.equal(await ask("Show the closest"), "The closest to a solution");
  const [short] = excover(["tiling", "crates/studio/gallery/impossible.toml", "--closest"]).match(/\d+/);
  assert.equal(await said(".cost"), `Short by ${short}`);
  assert.equal(await page.locator(".result .paper").count(), 1);
});

test("a piece's count says whether it is exact", async (t) => {
  const { page, press, drag, said } = await open(t, "squares.toml");
  await press("Add a piece");
  const count = page.locator(".piece").getByLabel("Count");
  await count.fill("2");
  assert.match(await said(".piece .hint"), /^Used at most 2 times/);
  await press("Gaps");
  await drag("Board", "0,0,0");
  assert.match(await said(".piece .hint"), /^Used exactly 2 times, as cells may stay empty/);
  await count.fill("1-3");
  assert.match(await said(".piece .hint"), /^Used from 1 to 3 times/);
});

test("no message outlasts the puzzle that it was about", async (t) => {
  const { page, field, text, said, hold } = await openFile(t, "odd.txt", "1 2\n3\n");
  assert.match(await said("#alert"), /family of this file is not clear/);
  await field("Family").selectOption("solve");
  await text().fill("a\nb\n");
  assert.match(await said(".messages"), /^Line 2: unknown item/);
  const release = await hold();
  await text().fill("a\na\n");
  assert.equal(await page.locator(".messages").textContent(), "");
  await release();
  assert.equal(await said(".messages"), "No faults.");
  assert(await page.locator("#alert").isHidden());
});

test("counts by pieces and by gaps are tables, and a calendar's is of all its days", async (t) => {
  const days =
    "board = '2x3'\nlabels = 'a b c x y z'\nleave = ['a b c', 'x y z']\n[[piece]]\nshape = '##'\ncount = 2";
  const { page, press, ask, load, said, download } = await open(t, "squares.toml");
  const rows = () =>
    page
      .locator(".choices tbody tr")
      .evaluateAll((all) => all.map(({ cells }) => `${cells[0].textContent}\t${cells[1].textContent}`));
  for (const [text, by] of [
    ["board = '3x5'\nset = 'pentominoes'", "pieces"],
    [days, "gaps"],
  ]) {
    await load("p.toml", text);
    await page.getByText("More questions").click();
    const lines = excover(["tiling", "--count", "--by", by], text).split("\n").filter(Boolean);
    assert.equal(await ask(`Count by ${by}`), `${lines.length} choices with a solution`);
    assert.deepEqual((await rows()).sort(), lines.sort());
    assert.equal(await said(".command code"), `excover tiling p.toml --count --by ${by}`);
  }
  const rising = (await download("Download table")).trimEnd().split("\n");
  await press("Solutions ↑");
  assert.deepEqual([await rows(), rising[0][0], rising.at(-1)[0]], [rising.toReversed(), "1", "2"]);
});
