// The text editor, and the grid of a sudoku.

import assert from "node:assert/strict";
import { test } from "node:test";
import { open, openFile } from "./studio.js";

const focused = (page) => page.evaluate(() => document.activeElement.ariaLabel);
const paste = (page, text) =>
  page.evaluate((text) => {
    const event = new Event("paste", { cancelable: true });
    document.activeElement.dispatchEvent(Object.assign(event, { clipboardData: { getData: () => text } }));
  }, text);

test("Undo and Redo in the text leave the caret at the change", async (t) => {
  const { page, text, keys, kept } = await openFile(t, "p.dlx", "a b\na\nb\n");
  const caret = () => kept().then(() => text().evaluate((box) => [box.selectionStart, box.selectionEnd]));
  await text().evaluate((box) => [box.focus(), box.setSelectionRange(3, 3)]);
  await page.keyboard.type(" cd");
  await keys("Control+z");
  assert.deepEqual([await kept(), await caret()], ["a b\na\nb\n", [3, 3]]);
  await keys("Control+y");
  assert.deepEqual([await kept(), await caret()], ["a b cd\na\nb\n", [6, 6]]);
});

test("lines have numbers, and Show scrolls to a fault", async (t) => {
  const { page, press, settled } = await openFile(
    t,
    "p.dlx",
    `a\n${"a\n".repeat(298)}a${" ".repeat(300)}zz\n${"a\n".repeat(99)}`,
  );
  await press("Show");
  await settled();
  const { isInSight, number } = await page.locator(".text-editor").evaluate((editor) => {
    const [box, mark] = ["textarea", "mark"].map((part) =>
      editor.querySelector(part).getBoundingClientRect(),
    );
    const [numbers, range] = [editor.querySelector(".numbers").firstChild, new Range()];
    range.setStart(numbers, numbers.data.indexOf("300"));
    range.setEnd(numbers, numbers.data.indexOf("300") + 3);
    return {
      isInSight:
        box.left < mark.left && mark.right < box.right && box.top < mark.top && mark.bottom < box.bottom,
      number: Math.round(range.getBoundingClientRect().top - mark.top),
    };
  });
  assert.deepEqual([isInSight, Math.abs(number)], [true, 0]);
});

test("in a sudoku the caret advances, and a clash shows before the server has heard of it", async (t) => {
  const { page, field, keys, kept, hold } = await open(t, "my-sudoku.txt");
  const clashing = () =>
    page.locator('.sudoku [aria-invalid="true"]').evaluateAll((all) => all.map((cell) => cell.ariaLabel));
  const release = await hold();
  await field("Row 1, column 1").focus();
  await page.keyboard.type("53.q 5");
  assert.deepEqual(
    [await focused(page), await clashing()],
    ["Row 1, column 6", ["Row 1, column 1", "Row 1, column 5"]],
  );
  await keys("Backspace 7");
  assert.deepEqual(await clashing(), []);
  await release();
  assert.match(await kept(), /^5 3 \. \| \. 7 \. \|/);
});

test("a large sudoku takes numbers of two figures", async (t) => {
  const { page, field, kept, settled } = await open(t, "my-sudoku.txt");
  await field("Size").selectOption("16");
  await settled();
  await field("Row 1, column 1").focus();
  await page.keyboard.type("1 21016");
  assert.match(await kept(), /^ 1 {2}2 10 16 \| {2}\./);
  assert.equal(await focused(page), "Row 1, column 5");
});

test("a pasted line fills the grid, and a pasted row a row", async (t) => {
  const line = "2...6....4.3..9...79.4..1...65.....3....45.....71.......9..8...6.12...9.8..6..7.1";
  const { page, ask, field, kept } = await open(t, "my-sudoku.txt");
  await field("Row 5, column 5").focus();
  await paste(page, line.replaceAll(".", "0"));
  assert.equal((await kept()).replace(/[^.\d]/g, ""), line);
  assert.equal(await ask("Count"), "1 solution");
  await field("Row 2, column 1").focus();
  await paste(page, "1 2 3 | . . . | 7 8 9");
  assert.equal((await kept()).split("\n")[1], "1 2 3 | . . . | 7 8 9");
});
