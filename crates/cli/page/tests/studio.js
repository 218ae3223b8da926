// Starts the real binary and a real browser: Chromium, or Firefox if BROWSER_NAME says so.
// With BACKEND=site, the page is that of the static site.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";
import { host, siteFiles } from "./host.js";

export const root = fileURLToPath(new URL("../../../..", import.meta.url));
const binary = process.env.EXCOVER ?? join(root, "target/debug/excover");

export const excover = (words, input = "", encoding = "utf8") =>
  spawnSync(binary, words, { cwd: root, input: Buffer.from(input), encoding }).stdout;
export const fixture = (name) => readFileSync(join(root, "fixtures", name), "utf8");

export async function serve(words = ["--no-open"], env = {}) {
  const port = words.some((word) => word.startsWith("--port")) ? [] : ["--port=0"];
  const server = spawn(binary, ["studio", ...port, ...words], {
    cwd: root,
    env: { ...process.env, ...env },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [address] = await once(createInterface(server.stdout), "line");
  return { address, stop: () => server.kill() && once(server, "exit") };
}

function find(setting, ...names) {
  const paths = names.flatMap((name) =>
    process.env.PATH.split(delimiter).map((folder) => join(folder, name)),
  );
  const found = process.env[setting] ?? paths.find(existsSync);
  assert(found, `put ${names[0]} on PATH, or name it in ${setting}`);
  return found;
}

const PATIENCE = Number(process.env.PATIENCE ?? 60_000);
const isFirefox = process.env.BROWSER_NAME === "firefox";
const downloadsPath = mkdtempSync(join(tmpdir(), "studio-downloads-"));

/** Firefox tells of a download in a form that Playwright passes over, so its folder is watched. */
async function nextDownload(page) {
  if (!isFirefox) return (await page.waitForEvent("download")).path();
  for (const deadline = Date.now() + PATIENCE; Date.now() < deadline; ) {
    const [path, part] = readdirSync(downloadsPath).map((name) => join(downloadsPath, name));
    // Firefox first makes an empty file, and removes it at once.
    const isAlone = path && !part && !path.endsWith(".part");
    if (isAlone && statSync(path, { throwIfNoEntry: false })?.size) return path;
    await setTimeout(20);
  }
  assert.fail("nothing was downloaded");
}

function launch() {
  if (isFirefox)
    // This channel is a stock Firefox, driven through WebDriver BiDi.
    return firefox.launch({
      channel: "moz-firefox",
      firefoxUserPrefs: {
        // Its panel would take the keys.
        "browser.download.alwaysOpenPanel": false,
        // As users have it. Playwright would let a file load other files.
        "security.fileuri.strict_origin_policy": true,
      },
      downloadsPath,
      executablePath: find("FIREFOX", "firefox-esr", "firefox"),
    });
  return chromium.launch({
    executablePath: find("CHROMIUM", "chromium"),
    args: ["--disable-gpu", "--disable-quic"],
    chromiumSandbox: process.getuid?.() !== 0,
  });
}

const isSite = process.env.BACKEND === "site";
export const SERVER_ONLY = { skip: isSite && "the site has no server" };
export const [server, browser] = await Promise.all([isSite ? host(siteFiles()) : serve(), launch()]);
after(() =>
  Promise.all([server.stop(), browser.close()]).then(() => rmSync(downloadsPath, { recursive: true })),
);

const DESKTOP = { width: 1000, height: 1400 };
const errors = [];

async function newPage(options) {
  const page = await (await browser.newContext({ viewport: DESKTOP, ...options })).newPage();
  page.setDefaultTimeout(PATIENCE);
  // Firefox reports each module that a page from a file may not load.
  page.on(
    "pageerror",
    ({ message }) => / at file:.*CORS request not http/.test(message) || errors.push(message),
  );
  page.on("console", (message) => /Content.Security/.test(message.text()) && errors.push(message.text()));
  return page;
}

/** A new tab, and even a reload, takes longer than most tests do. */
const shared = await newPage();

/** Shows another screen of the page that is loaded, unless a test has changed that page itself. */
function turnTo(address) {
  if (window.isTampered || location.href.split("#")[0] !== address.split("#")[0]) return false;
  history.pushState(null, "", address);
  return dispatchEvent(new Event("hashchange"));
}

/** A page with the steps that tests share. Any error in it fails the test. With `options` it is in a browser of its own. */
export async function visit(test, address, options) {
  const page = options ? await newPage(options) : shared;
  const steps = stepsOn(page);
  test.after(async () => {
    await (options ? page.context().close() : page.evaluate(() => localStorage.clear()));
    assert.deepEqual(errors.splice(0), []);
  });
  if (!(await page.evaluate(turnTo, address))) {
    await page.goto("about:blank");
    await page.goto(address);
  }
  await steps.settled();
  return steps;
}

/** The page on one of its own puzzles. */
export const open = (test, example, options) => visit(test, `${server.address}#example-${example}`, options);

/** The page on a file. */
export async function openFile(test, name, content, options) {
  const steps = await open(test, "my-problem.dlx", options);
  await steps.load(name, content);
  return steps;
}

function stepsOn(page) {
  const settled = () => page.waitForFunction(() => document.querySelector('main > [aria-busy="false"]'));
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  const field = (label) => page.getByLabel(label, { exact: true });
  const figure = (name) => page.getByRole("application", { name });
  const headline = () => page.locator(".headline", { hasNotText: "Searching" }).textContent();

  async function bytes(name) {
    const [path] = await Promise.all([nextDownload(page), press(name)]);
    const content = readFileSync(path);
    rmSync(path);
    return content;
  }

  async function middle(name, at) {
    const { x, y, width, height } = await figure(name).locator(`[data-at="${at}"]`).boundingBox();
    return [x + width / 2, y + height / 2];
  }
  return {
    page,
    press,
    field,
    figure,
    middle,
    settled,
    headline,
    bytes,
    /** One of the page's own modules, as a handle. */
    module: (name) =>
      page.evaluateHandle(async (name) => {
        const styles = document.querySelector('[href$="style/base.css"]').href;
        return { ...(await import(new URL(`../${name}`, styles))) };
      }, name),
    download: async (name) => (await bytes(name)).toString(),
    text: () => field("The puzzle's text"),
    said: (selector) => settled().then(() => page.locator(selector).first().textContent()),
    ask: (question) => press(question).then(headline),
    /** The text as the browser keeps it. */
    async kept() {
      await settled();
      return page.evaluate(() => JSON.parse(localStorage[`excover:${location.hash.slice(1)}`]).puzzle.text);
    },
    async load(name, content) {
      const before = await page.locator("main > *").elementHandle();
      await page
        .locator("#file")
        .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
      await page.waitForFunction((old) => !old.isConnected, before);
      await settled();
    },
    async reload() {
      await settled();
      await page.reload();
      await settled();
    },
    async keys(keys) {
      for (const key of keys.split(" ")) await page.keyboard.press(key);
    },
    async drag(name, from, to = from) {
      await figure(name).locator(`[data-at="${from}"]`).hover();
      await page.mouse.down();
      if (to !== from) await page.mouse.move(...(await middle(name, to)));
      await page.mouse.up();
    },
    /** Holds back the server's answers until the function that it returns is called. */
    async hold() {
      await settled();
      await page.evaluate(() => {
        const own = fetch;
        const held = new Promise((resolve) => Object.assign(window, { release: resolve }));
        window.fetch = (...request) => held.then(() => own(...request));
        const { postMessage } = Worker.prototype;
        Worker.prototype.postMessage = function (message) {
          held.then(() => postMessage.call(this, message));
        };
        window.isTampered = true;
      });
      return () =>
        page.evaluate(() => {
          window.isTampered = false;
          window.release();
        });
    },
  };
}
