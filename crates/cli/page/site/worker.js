// Runs the engine, whose side of this is `crates/studio/src/wasi.rs`. It reads a message from standard
// input, and writes the response to standard output. Of WASI it needs no more than is here.
// This script is started from a blob, so it can import nothing.

const [STANDARD_OUTPUT, SUCCESS, NOT_SUPPORTED] = [1, 0, 58];

/** @type {{memory: WebAssembly.Memory, respond(): void} | undefined} */
let engine;
/** What is left to read, the address that is revoked to stop, and what a panic has said. */
let [input, ticket, complaint] = [new Uint8Array(), "", ""];
const decoder = new TextDecoder();

// Addresses come as signed numbers, and the buffer is another after the memory has grown.
const memory = () => /** @type {ArrayBuffer} */ (engine?.memory.buffer);
/** @type {(at: number, length: number) => Uint8Array<ArrayBuffer>} */
const bytesAt = (at, length) => new Uint8Array(memory(), at >>> 0, length >>> 0);
/** @param {number} at */
const viewAt = (at) => new DataView(memory(), at >>> 0);

/**
 * A call that reads or writes a list of buffers.
 * @param {(bytes: Uint8Array<ArrayBuffer>, file: number) => number} move Says how many bytes it has moved.
 * @returns {(file: number, list: number, length: number, result: number) => number}
 */
const transfer = (move) => (file, list, length, result) => {
  let moved = 0;
  for (let nth = 0; nth < length; nth++) {
    const entry = viewAt(list + 8 * nth);
    moved += move(bytesAt(entry.getUint32(0, true), entry.getUint32(4, true)), file);
  }
  viewAt(result).setUint32(0, moved, true);
  return SUCCESS;
};

const wasi = {
  fd_read: transfer((bytes) => {
    const part = input.subarray(0, bytes.length);
    bytes.set(part);
    input = input.subarray(part.length);
    return part.length;
  }),
  fd_write: transfer((bytes, file) => {
    const text = decoder.decode(bytes, { stream: true });
    if (file === STANDARD_OUTPUT) postMessage(text);
    else complaint += text;
    return bytes.length;
  }),
  /** @type {(clock: number, precision: bigint, result: number) => number} */
  clock_time_get(_clock, _precision, result) {
    viewAt(result).setBigUint64(0, BigInt(Math.round(performance.now() * 1e6)), true);
    return SUCCESS;
  },
  /** @type {(at: number, length: number) => number} */
  random_get(at, length) {
    crypto.getRandomValues(bytesAt(at, length));
    return SUCCESS;
  },
  /** @type {(count: number, size: number) => number} */
  environ_sizes_get(count, size) {
    for (const at of [count, size]) viewAt(at).setUint32(0, 0, true);
    return SUCCESS;
  },
  environ_get: () => SUCCESS,
  // With one thread, nothing ever waits.
  sched_yield: () => SUCCESS,
  poll_oneoff: () => NOT_SUPPORTED,
  /** @param {number} status */
  proc_exit(status) {
    throw new Error(`exit status ${status}`);
  },
};

const page = {
  has_stopped() {
    const request = new XMLHttpRequest();
    try {
      request.open("GET", ticket, false);
      request.send();
    } catch {
      return true;
    }
    return false;
  },
};

addEventListener("message", async ({ data }) => {
  try {
    const { module, head, body } = data;
    engine ??= /** @type {NonNullable<typeof engine>} */ (
      new WebAssembly.Instance(module, { wasi_snapshot_preview1: wasi, page }).exports
    );
    const [first, encoder] = [`${JSON.stringify(head)}\n`, new TextEncoder()];
    input =
      typeof body === "string"
        ? encoder.encode(first + body)
        : new Uint8Array(await new Blob([first, body]).arrayBuffer());
    ticket = data.ticket;
    engine.respond();
    postMessage({ bytes: memory().byteLength });
  } catch (error) {
    postMessage({ failure: complaint.replace(/^note: .*/m, "").trim() || `${error}` });
  }
});
