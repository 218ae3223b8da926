// What only the static site does.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import "./engine.js";
import { host, siteFiles, siteFolder } from "./host.js";
import { pricedQueens } from "./problems.js";
import { open, openFile, server, visit } from "./studio.js";

const isKept = (page) => page.getByText("Ready to work offline").waitFor();

/** A host of its own, with the page on it in a browser of its own. */
async function hosted(t, files = siteFiles()) {
  const own = await host(files);
  t.after(own.stop);
  return { ...own, ...(await visit(t, `${own.address}#example-shifts.csv`, {})) };
}

test("the site carries the licences of its engine", () => {
  const files = siteFiles();
  for (const words of [/Apache License/, /^dlx \d/m, /WHATWG/])
    assert.match(`${files.get("licences.txt")}`, words);
});

test("a link carries the puzzle and its settings, and the host hears of neither", async (t) => {
  const text = "# é😀\nboard = '3x20'\nset = 'pentominoes'\n";
  const { page, press, field, load, said } = await openFile(t, "my box.toml", text);
  await field("Up to symmetry").check();
  await press("Share");
  const link = await field("Link to this puzzle").inputValue();
  await press("Close");
  await load("noise.dlx", `| ${randomBytes(800_000).toString("base64")}\na\na`);
  await press("Share");
  await page.getByText("too large for a link").waitFor();

  await page.evaluate(() => localStorage.clear());
  await page.goto("about:blank");
  const { ask, download } = await visit(t, link);
  assert.equal(await ask("Count"), "2 solutions");
  assert.equal(await said(".command code"), "excover tiling 'my box.toml' --up-to-symmetry --count");
  assert.equal(await download("Save"), text);
  const plain = ["", ...siteFiles().keys()].map((name) => `GET /some/path/${name}`);
  assert.deepEqual(
    server.requests.filter((request) => !plain.includes(request)),
    [],
  );
});

test("it works offline, a new version replaces it, and another site on the origin stays", async (t) => {
  const first = siteFiles();
  const files = new Map([...first, ...[...first].map(([name, content]) => [`other/${name}`, content])]);
  const { page, address, stop, ask, reload, settled } = await hosted(t, files);
  await isKept(page);
  await page.goto(`${address}other/#example-shifts.csv`);
  await isKept(page);

  const [version] = [...first.keys()].find((name) => name.includes("/")).split("/");
  const renamed = (text) => `${text}`.replaceAll(version, "second").replace("<span>studio", "<span>second");
  for (const [name, content] of first) {
    files.delete(name);
    files.set(renamed(name), name.includes("/") ? content : renamed(content));
  }
  await page.goto(`${address}#example-shifts.csv`);
  assert.equal(await page.locator(".brand").textContent(), "excover second");
  const cached = () => page.evaluate(async () => (await caches.keys()).sort());
  while ((await cached()).includes(`excover ${address} ${version}`)) await page.waitForTimeout(50);
  assert.deepEqual(await cached(), [`excover ${address} second`, `excover ${address}other/ ${version}`]);

  await stop();
  await reload();
  assert.equal(await page.locator(".brand").textContent(), "excover second");
  assert.equal(await ask("Count"), "3 solutions");
  await page.goto(`${address}other/index.html?from=mail#example-soma.toml`);
  await settled();
  assert.equal(await ask("Count"), "11,520 solutions");
});

test("a page with no service worker and no storage still works once the host is gone", async (t) => {
  const files = siteFiles();
  const [name, script] = [...files].find(([name]) => name.endsWith("site/unserved.js"));
  // As over plain HTTP, in a browser that is set to keep nothing.
  const strict = `delete Navigator.prototype.serviceWorker; delete Crypto.prototype.randomUUID;
    Object.defineProperty(window, "localStorage", { get() { throw new Error("refused"); } });`;
  files.set(name, `${strict}\n${script}`);
  const { page, stop, load, press, field, headline, said } = await hosted(t, files);
  await stop();
  await load("queens.dlx", pricedQueens(40));
  await press("Count");
  await page.locator(".running", { hasText: "running for" }).waitFor();
  await field("File").fill("mine.dlx");
  assert.match(await said("#alert"), /no room/);
  await load("small.dlx", "a\na\na");
  await press("Count");
  assert.equal(await headline(), "2 solutions");
});

test("a search holds up no other request, and its worker ends with it", async (t) => {
  const { page, press, module, text, settled } = await openFile(t, "queens.dlx", pricedQueens(40));
  await page.evaluate(() => {
    const { terminate } = Worker.prototype;
    Object.assign(window, { isTampered: true, ended: 0 });
    Worker.prototype.terminate = function () {
      window.ended += 1;
      terminate.call(this);
    };
  });
  await press("Count");
  await page.locator(".running", { hasText: "running for" }).waitFor();
  const { tables } = await (await module("server.js")).evaluate(({ fetchAll }) =>
    fetchAll({ edit: { text: "board = '1x2'" } }),
  );
  assert.deepEqual([tables, await page.locator(".running").count()], [[{ board: ["1x2"] }], 1]);
  await text().fill("a\na");
  await settled();
  assert.equal(await page.evaluate(() => window.ended), 1);
});

test("an engine that traps or runs out of memory says so, and the next question is answered", async (t) => {
  const files = siteFiles();
  const [name, script] = [...files].find(([name]) => name.endsWith("site/worker.js"));
  // One puzzle finds the memory full, and for the other a call of the engine fails.
  const faults = `addEventListener("message", ({ data: { body } }) => {
    if (body.includes?.("greedy") && body.includes("count")) engine.memory.grow(65535 - memory().byteLength / 65536);
    if (body.includes?.("broken") && body.includes("count")) performance.now = () => NaN;
  });`;
  files.set(name, `${faults}\n${script}`);
  const { load, ask, said } = await hosted(t, files);
  for (const [file, words] of [
    ["greedy.toml", /too little memory/],
    ["broken.toml", /The engine failed, but your puzzle is unchanged.*RangeError/],
  ]) {
    await load(file, "board = '6x10'\nset = 'pentominoes'");
    assert.equal(await ask("Count"), "No answer");
    assert.match(await said(".result .fault"), words);
    assert.equal(await ask("Solve"), "A solution");
  }
});

test("an engine that is missing is told of, and fetched again", async (t) => {
  const files = siteFiles();
  const [name, engine] = [...files].find(([name]) => name.endsWith(".wasm"));
  files.delete(name);
  const { text, said, ask } = await hosted(t, files);
  assert.match(await said(".messages"), /could not be downloaded/);
  files.set(name, engine.subarray(0, 1000));
  await text().fill("a,b\n1,0\n");
  assert.match(await said(".messages"), /cannot run the engine/);
  files.set(name, engine);
  await text().fill("a,b\n1,1\n");
  assert.equal(await ask("Count"), "1 solution");
});

test("opened as a file, it says that it needs a web server", async (t) => {
  const { page } = await open(t, "my-problem.dlx", {});
  await page.goto(pathToFileURL(join(siteFolder, "index.html")).href);
  assert.match(await page.locator(".fault").textContent(), /opened as a file.*http\.server/);
});
