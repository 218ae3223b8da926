// Answers requests with the engine as WebAssembly. Each has a worker to itself, so that no search
// holds up the editor.
//
// A worker that is searching hears no message, and memory can be shared only under special headers.
// So each request has a ticket: the address of a blob, which its worker tries to read now and then.
// To stop the search, the page revokes that address.

/** @import {Backend} from "../server.js" */
/** @typedef {{module: WebAssembly.Module, script: string}} Engine */
/** How a request ended, and how much memory its worker now holds. @typedef {{bytes?: number, failure?: string}} End */

const MOST_IDLE = 2;
/** WebAssembly gives no memory back until its worker ends. */
const MOST_IDLE_BYTES = 128 << 20;
const NOT_LOADED = "The engine could not be downloaded. Check the connection, and reload the page.";
const NOT_COMPILED = "This browser cannot run the engine, which needs WebAssembly with SIMD.";
const NO_MEMORY = "The browser has too little memory for this. The command can use more.";

/** @type {Worker[]} */
const idle = [];
/** @type {Promise<Engine> | undefined} */
let engine;

/** @param {string} name */
async function download(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`${name}: status ${response.status}`);
  return response;
}

/** Both parts stay in memory, so that a worker can start with no network. @returns {Promise<Engine>} */
async function fetchEngine() {
  const [code, source] = await Promise.all(
    ["engine.wasm", "worker.js"].map(async (name) => (await download(name)).arrayBuffer()),
  ).catch(() => Promise.reject(new Error(NOT_LOADED)));
  try {
    // From bytes, since not every host knows the type of the file.
    const module = await WebAssembly.compile(code);
    return { module, script: URL.createObjectURL(new Blob([source], { type: "text/javascript" })) };
  } catch (error) {
    throw new Error(`${NOT_COMPILED} (${/** @type {Error} */ (error).message})`);
  }
}

/** After a failure, the next call tries again. */
export function loadEngine() {
  engine ??= fetchEngine().catch((error) => {
    engine = undefined;
    throw error;
  });
  return engine;
}

/** @param {string} failure */
const explained = (failure) =>
  /memory allocation of|capacity overflow|out of memory/i.test(failure)
    ? NO_MEMORY
    : `The engine failed, but your puzzle is unchanged. (${failure})`;

/**
 * The response to one message, in pieces.
 * @param {{file?: string, engine?: string}} head
 * @param {string | Blob} body
 * @param {AbortSignal} [signal]
 * @param {AbortSignal} [stop]
 * @returns {AsyncGenerator<string>}
 */
export async function* exchange(head, body, signal, stop) {
  const { module, script } = await loadEngine();
  signal?.throwIfAborted();
  const [worker, ticket] = [
    idle.pop() ?? new Worker(script),
    URL.createObjectURL(new Blob(["go on"], { type: "text/plain" })),
  ];
  const ended = new AbortController();
  const revoke = () => URL.revokeObjectURL(ticket);
  if (stop?.aborted) revoke();
  stop?.addEventListener("abort", revoke, { signal: ended.signal });

  /** @type {ReadableStream<string | End>} */
  const messages = new ReadableStream({
    start(stream) {
      /** @param {End} end */
      function finish(end) {
        ended.abort();
        revoke();
        if (end.bytes && end.bytes <= MOST_IDLE_BYTES && idle.length < MOST_IDLE) idle.push(worker);
        else worker.terminate();
        stream.enqueue(end);
      }
      const until = { signal: ended.signal };
      worker.addEventListener(
        "message",
        ({ data }) => (typeof data === "string" ? stream.enqueue(data) : finish(data)),
        until,
      );
      worker.addEventListener(
        "error",
        ({ message }) => finish({ failure: message || "no worker starts" }),
        until,
      );
      signal?.addEventListener("abort", () => finish({}), until);
    },
  });
  worker.postMessage({ module, head, body, ticket });
  const reader = messages.getReader();
  let message = (await reader.read()).value;
  for (; typeof message === "string"; message = (await reader.read()).value) yield message;
  if (message?.failure) throw new Error(explained(message.failure));
}

/** @type {Backend} */
export const workers = {
  isPublic: true,
  start: async () => (await download("start.json")).json(),
  send: (body, signal, stop) => exchange(body instanceof File ? { file: body.name } : {}, body, signal, stop),
};
