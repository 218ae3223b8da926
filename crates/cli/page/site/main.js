// Starts the page on a static host: workers answer it, and a service worker keeps its files.

import { announce, notice } from "../dom.js";
import { connect, fetchAll } from "../server.js";
import { loadEngine, workers } from "./workers.js";

const WARM_UP_MS = 400;
const status = /** @type {HTMLElement} */ (document.getElementById("status"));

/** Browsers optimise only code that has run, which would make the first count three times as slow. */
function warmUp() {
  const puzzle = { name: "", family: "tiling", text: "board = '4x15'\nset = 'pentominoes'", flags: {} };
  return fetchAll({ ask: { puzzle, question: { kind: "count" } } }, AbortSignal.timeout(WARM_UP_MS));
}

async function keepForOffline() {
  // A page that comes over plain HTTP has none, and works offline only until it is closed.
  if (!("serviceWorker" in navigator)) return;
  const registration = await navigator.serviceWorker.register("service-worker.js");
  const latest = registration.installing ?? registration.waiting ?? registration.active;
  const show = () => latest?.state === "activated" && status.replaceChildren("Ready to work offline.");
  latest?.addEventListener("statechange", show);
  show();
}

status.textContent = "Loading the engine…";
status.className = "waiting";
loadEngine()
  .finally(() => {
    status.textContent = "";
    status.className = "";
  })
  // Each request says why there is no engine, and the page works without a service worker.
  .then(() => Promise.all([warmUp(), keepForOffline()]))
  .catch(() => {});

connect(workers);
import("../main.js").catch((error) => {
  document.getElementById("loading")?.replaceWith(notice);
  announce(`The studio could not be loaded. Reload the page. (${error.message})`);
});
