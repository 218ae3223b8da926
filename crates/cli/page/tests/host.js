// The plainest static host, with the site under a sub-path.

import { once } from "node:events";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const siteFolder =
  process.env.SITE ?? fileURLToPath(new URL("../../../../target/site", import.meta.url));
/** It does not know WebAssembly. */
const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript" };

/** The content of each file, by its path. */
export const siteFiles = () =>
  new Map(
    readdirSync(siteFolder, { recursive: true })
      .filter((name) => statSync(join(siteFolder, name)).isFile())
      .map((name) => [name.replaceAll("\\", "/"), readFileSync(join(siteFolder, name))]),
  );

/** It serves the files as they are at each request, and notes all requests. */
export async function host(files) {
  const [prefix, requests] = ["/some/path/", []];
  const server = createServer(({ method, url }, response) => {
    requests.push(`${method} ${url}`);
    const name = url.replace(/\?.*/, "").replace(/\/$/, "/index.html");
    const content = method === "GET" && name.startsWith(prefix) && files.get(name.slice(prefix.length));
    response.writeHead(content ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "text/plain" });
    response.end(content || "");
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  async function stop() {
    server.close();
    server.closeAllConnections();
  }
  return { address: `http://127.0.0.1:${server.address().port}${prefix}`, requests, stop };
}
