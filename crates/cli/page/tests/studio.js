// Starts the real binary and a real browser.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../../../..", import.meta.url));
const binary = process.env.EXCOVER ?? join(root, "target/debug/excover");

export const excover = (words, input) => spawnSync(binary, words, { input, encoding: "utf8" }).stdout;

export async function serve(...words) {
  const server = spawn(binary, ["studio", "--no-open", "--port=0", ...words], {
    cwd: root,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [address] = await once(createInterface(server.stdout), "line");
  return { address, stop: () => server.kill() && once(server, "exit") };
}

export function launch() {
  const executablePath =
    process.env.CHROMIUM ??
    process.env.PATH.split(delimiter)
      .map((folder) => join(folder, "chromium"))
      .find(existsSync);
  assert(executablePath, "put chromium on PATH, or name it in CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** A page with the steps that tests share. Any error in it fails the test. */
export async function visit(test, browser, address, options = {}) {
  const context = await browser.newContext(options);
  const page = await context.newPage();
  const errors = [];
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.text().includes("Content Security") && errors.push(message.text()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  const settled = () => page.locator('main > [aria-busy="false"]').waitFor();
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  await page.goto(address);
  await settled();
  return {
    page,
    press,
    settled,
    text: () => page.getByLabel("The puzzle's text", { exact: true }),
    async ask(question) {
      await press(question);
      return page.locator(".headline", { hasNotText: "Searching" }).textContent();
    },
    async download(name) {
      const [file] = await Promise.all([page.waitForEvent("download"), press(name)]);
      return Buffer.concat(await (await file.createReadStream()).toArray()).toString();
    },
    async drag(figure, from, to = from) {
      const cell = (at) => page.getByRole("application", { name: figure }).locator(`[data-at="${at}"]`);
      await cell(from).hover();
      await page.mouse.down();
      const { x, y, width, height } = await cell(to).boundingBox();
      await page.mouse.move(x + width / 2, y + height / 2);
      await page.mouse.up();
    },
  };
}
