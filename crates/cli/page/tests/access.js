// The ways to the page.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { open, SERVER_ONLY, serve, server, visit } from "./studio.js";

test("the browser is sent to the page by a file, which then goes", SERVER_ONLY, async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "studio-"));
  const noted = join(folder, "arguments");
  writeFileSync(
    join(folder, "xdg-open"),
    `#!/bin/sh\ncd "$TMPDIR"; printf %s "$*" > part; mv part arguments\n`,
    { mode: 0o755 },
  );
  const own = await serve(["fixtures/solve/knuth.dlx"], {
    PATH: folder + delimiter + process.env.PATH,
    TMPDIR: folder,
  });
  t.after(() => own.stop().then(() => rmSync(folder, { recursive: true })));
  const { page, ask } = await open(t, "my-problem.dlx");
  while (!existsSync(noted)) await setTimeout(20);
  const file = readFileSync(noted, "utf8");
  assert(!file.includes(new URL(own.address).pathname.slice(1, -1)));
  await page.goto(pathToFileURL(file).href, { waitUntil: "commit" });
  await page.waitForURL(`${own.address}**`);
  assert.equal(await ask("Count"), "1 solution");
  assert(!existsSync(file));
});

test("the page works through a tunnel from another port", async (t) => {
  const { port, pathname } = new URL(server.address);
  const tunnel = createServer((near) => {
    const far = connect(port, "127.0.0.1");
    for (const end of [near, far]) end.on("error", () => [near, far].map((own) => own.destroy()));
    near.pipe(far).pipe(near);
  }).listen(0, "127.0.0.1");
  await once(tunnel, "listening");
  t.after(() => tunnel.close());
  const { ask } = await visit(t, `http://localhost:${tunnel.address().port}${pathname}#example-shifts.csv`);
  assert.equal(await ask("Count"), "3 solutions");
});
