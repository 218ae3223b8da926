// Each screen at a phone's width.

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
      overflow: root.scrollWidth - root.clientWidth,
      nameless: [...root.querySelectorAll("a, button, input, select, textarea")].filter(
        (control) => !(control.ariaLabel || control.labels?.length || control.textContent),
      ).length,
    }));
    assert.deepEqual([overflow, nameless], [0, 0], example);
  }
});
