// Each screen at a phone's width, and by keyboard.

import assert from "node:assert/strict";
import { test } from "node:test";
import { open } from "./studio.js";

const PHONE = { viewport: { width: 360, height: 740 }, colorScheme: "dark" };

test("at a phone's width nothing overflows, every control has a name, and the answer comes into view", async (t) => {
  const { page, ask } = await open(t, "none", PHONE);
  for (const example of ["none", "calendar.toml", "burr.toml", "sudoku.txt", "shifts.csv"]) {
    if (example !== "none") {
      await page.evaluate((name) => location.assign(`#example-${name}`), example);
      await page.waitForFunction((name) => document.title.startsWith(name), example);
      await ask("Solve");
      const { y } = await page.locator(".headline").boundingBox();
      assert(y >= 0 && y < 0.6 * PHONE.viewport.height, `${example}: ${y}`);
    }
    const { overflow, nameless } = await page.locator("html").evaluate((root) => ({
      overflow: Math.max(root.scrollWidth - root.clientWidth, 0),
      nameless: [...root.querySelectorAll("a, button, input, select, textarea")].filter(
        (control) => !(control.ariaLabel || control.labels?.length || control.textContent),
      ).length,
    }));
    assert.deepEqual([overflow, nameless], [0, 0], example);
  }
});

test("a puzzle is opened, drawn on, solved and played by keyboard alone", async (t) => {
  const { page, keys, kept, said, settled, headline } = await open(t, "none");
  async function tabTo(name) {
    const isThere = (name) =>
      (document.activeElement.ariaLabel ?? document.activeElement.textContent).startsWith(name);
    for (let tabs = 0; !(await page.evaluate(isThere, name)); tabs++) {
      assert(tabs < 40, `${name} is not reached`);
      await keys("Tab");
    }
  }
  await page.getByRole("link", { name: "A burr" }).focus();
  await keys("Enter");
  await page.waitForFunction(() => document.title.startsWith("burr"));
  await settled();
  await tabTo("Gaps");
  await keys("Enter");
  await settled();
  await tabTo("Board.");
  await keys("ArrowRight Space");
  assert.match(await kept(), /board = """\n#\+##/);
  await keys("Control+z");
  await page.getByRole("button", { name: "Remove piece 3" }).focus();
  await keys("Tab Enter");
  assert.equal(await headline(), "A solution");
  await tabTo("Next move");
  await keys("Enter");
  await page.locator('.player[aria-busy="false"]', { hasText: "Move 1" }).waitFor();
  await keys("Tab Tab End");
  assert.match(await said(".move"), /^Move (\d+) of \1: take out/);
});

test("the history, printing and a file's encoding are used by keyboard alone", async (t) => {
  const { page, keys, kept, settled, drag, ask } = await open(t, "burr.toml");
  async function tabTo(target) {
    await target.waitFor();
    // Backwards, where it lies above the focus.
    const isAbove = (own) =>
      own.compareDocumentPosition(document.activeElement) & Node.DOCUMENT_POSITION_FOLLOWING;
    for (let tabs = 0; !(await target.evaluate((own) => own === document.activeElement)); tabs++) {
      assert(tabs < 80, `${target} is not reached`);
      await keys((await target.evaluate(isAbove)) ? "Shift+Tab" : "Tab");
    }
  }
  const named = (name) => page.getByRole("button", { name, exact: true });
  await ask("Solve");
  await tabTo(page.getByText("Print in 3D"));
  await keys("Enter");
  await tabTo(page.getByLabel("Cell, in mm"));
  await tabTo(named("Download STL"));

  await named("Gaps").click();
  await settled();
  await drag("Board", "0,1,0");
  const drawn = await kept();
  await tabTo(named("History"));
  await keys("Enter");
  await tabTo(page.getByLabel("Version", { exact: true }));
  await keys("Home");
  assert.notEqual(await kept(), drawn);

  await page.locator("#file").setInputFiles({
    name: "rota.csv",
    mimeType: "text/csv",
    buffer: Buffer.from("name,a\nMüller,1\n", "latin1"),
  });
  await tabTo(named("Open it so"));
  await keys("Enter");
  await page.waitForFunction(() => document.title.startsWith("rota"));
});
