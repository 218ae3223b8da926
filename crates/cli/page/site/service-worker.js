// Keeps the site's files, so that it opens with no network. `cargo xtask site` puts `SITE` above this.
//
// All files but the page lie in a folder that is named by their content, so no two versions mix.
// The page is asked of the host first, so a new version shows at the next visit.

const worker = /** @type {ServiceWorkerGlobalScope & {SITE: {version: string, files: string[]}}} */ (
  /** @type {unknown} */ (self)
);
const { scope } = worker.registration;
/** Other sites on this origin have caches too. */
const OWN = `excover ${scope} `;
const CACHE = OWN + worker.SITE.version;
const PAGE = `${scope}index.html`;
const FILES = worker.SITE.files.map((name) => scope + name);
/** A host that is slower than this counts as out of reach. */
const PATIENCE_MS = 4000;

async function keepAll() {
  const page = await fetch(PAGE, { cache: "no-cache" });
  const text = await page.text();
  if (!page.ok || !text.includes(worker.SITE.version)) throw new Error("the page is of another version");
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES);
  // A copy, since a host may have redirected, and such a response cannot answer a visit.
  await cache.put(PAGE, new Response(text, { headers: { "content-type": "text/html; charset=utf-8" } }));
  // A page that is open has all that it needs in memory.
  await worker.skipWaiting();
}

async function dropOlder() {
  for (const name of await caches.keys())
    if (name.startsWith(OWN) && name !== CACHE) await caches.delete(name);
}

/** @param {string} address */
const kept = (address) => caches.match(address, { cacheName: CACHE, ignoreVary: true });

/** @param {Request} request */
async function latestPage(request) {
  const copy = await kept(PAGE);
  if (!copy) return fetch(request);
  const asked = fetch(request.url, { cache: "no-cache", redirect: "manual" });
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, copy));
  return Promise.race([asked.then((page) => (page.status < 500 ? page : copy)).catch(() => copy), late]);
}

worker.addEventListener("install", (event) => event.waitUntil(keepAll()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOlder()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const [address] = request.url.split(/[?#]/);
  if (request.mode === "navigate" && [scope, PAGE].includes(address)) event.respondWith(latestPage(request));
  else if (FILES.includes(address)) event.respondWith(kept(address).then((file) => file ?? fetch(request)));
});
