// Links that carry a puzzle.

import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { open } from "./studio.js";

const packed = (text) => `puzzle=${deflateSync(text).toString("base64url")}`;
const fragmentOf = (puzzle) => packed(JSON.stringify(puzzle));
const BOX = { name: "squares.toml", family: "tiling", text: "board = '3x20'\r\nset = 'pentominoes'\r\n" };

/** As a link that is pasted into the tab. */
async function follow({ page, settled }, fragment, arrive = settled) {
  const before = await page.locator("main > *").elementHandle();
  await page.evaluate((fragment) => location.assign(`#${fragment}`), fragment);
  await page.waitForFunction((old) => !old.isConnected, before);
  await arrive();
}

test("a link opens beside the visitor's work, and is kept once it is changed", async (t) => {
  const steps = await open(t, "squares.toml");
  const { page, drag, kept, ask, download } = steps;
  const storage = () => page.evaluate(() => ({ ...localStorage }));
  await drag("Board", "3,0,0");
  await kept();
  const before = await storage();
  const [key] = Object.keys(before);
  await follow(steps, fragmentOf({ ...BOX, id: key.split(":")[1], flags: { "up-to-symmetry": true } }));
  assert.equal(await ask("Count"), "2 solutions");
  assert.equal(await download("Save"), BOX.text.replaceAll("\r", ""));
  assert.deepEqual(await storage(), before);
  await drag("Board", "0,0,0");
  assert.match(await kept(), /pentominoes/);
  const after = await storage();
  assert.deepEqual([Object.keys(after).length, after[key]], [2, before[key]]);
});

test("a link of release 3 opens, also after a mail has wrapped it", async (t) => {
  const steps = await open(t, "my-problem.dlx");
  const fragment =
    "puzzle=eJwdjEEKhTAMBa8ib60i313Bm3RT-VEKTSJthBbx7qLLGYa5IIEJDqvW0ZQTemyBY2pwsJii7OhhVO1rQv53S-cx19_k4aWQfXyQmHIUpfLqd5LCXuAunMdgOpTGTJYbnOWT7vsBQSsoag";
  for (const own of [fragment, `${fragment.slice(0, 40)}%0D%0A${fragment.slice(40)}).`]) {
    await follow(steps, own);
    assert.equal(await steps.ask("Count"), "2 solutions");
  }
});

test("a link's text stays text", async (t) => {
  const steps = await open(t, "my-problem.dlx");
  const { page, ask, said, field } = steps;
  const markup = `</text></svg><img src=x class=planted>'; echo "$(id)`;
  const text = `board = '1x2'\n[[piece]]\nname = ${JSON.stringify(markup.replaceAll(" ", "/"))}\nshape = '##'`;
  await follow(steps, fragmentOf({ name: markup, family: "tiling", text }));
  assert.equal(await ask("Solve"), "A solution");
  assert.equal(await field("File").inputValue(), markup);
  assert.equal(await said(".command code"), `excover tiling '${markup.replace("'", "'\\''")}' --why`);
  assert.equal(await page.locator("img, .planted").count(), 0);
  await follow(steps, fragmentOf({ name: "p", family: "solve", text: "a\na", flags: { force: markup } }));
  assert((await said(".messages")).includes("<img"));
  assert.equal(await page.locator("img, .planted").count(), 0);
});

test("a link that cannot be opened says why", async (t) => {
  const steps = await open(t, "my-problem.dlx");
  const whole = fragmentOf(BOX);
  for (const [fragment, words] of [
    [whole.slice(0, -1), /cut short or damaged/],
    [whole.slice(0, 40), /cut short or damaged/],
    ["puzzle=", /cut short or damaged/],
    ["puzzle=%", /cut short or damaged/],
    [packed("null"), /cut short or damaged/],
    [fragmentOf({ ...BOX, text: 5 }), /cut short or damaged/],
    [fragmentOf({ ...BOX, flags: { leave: {} } }), /cut short or damaged/],
    [fragmentOf({ ...BOX, flags: { output: "notes.txt" } }), /does not know/],
    [fragmentOf({ ...BOX, family: "merge" }), /does not know/],
    [packed(Buffer.alloc(64 << 20)), /more than the page can take/],
    ["draft-of-another", /in another browser/],
  ]) {
    await follow(steps, fragment, () => steps.page.locator(".gallery").waitFor());
    assert.match(await steps.page.locator("#alert").textContent(), words, fragment.slice(0, 80));
  }
  assert.equal(await steps.page.evaluate(() => localStorage.length), 0);
});
