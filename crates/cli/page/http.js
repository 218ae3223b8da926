// Sends requests to the server of `excover studio`.

/** @import {Backend} from "./server.js" */

const GONE =
  "excover studio does not answer. Start it again and open its new address; your drawings are kept.";

/** @type {Backend} */
export const http = {
  isPublic: false,
  start: async () => (await fetch("start")).json(),
  async *send(body, signal, stop) {
    const name = crypto.randomUUID();
    const halt = () => fetch("stop", { method: "POST", body: name }).catch(() => {});
    let message = GONE;
    try {
      const path = body instanceof File ? `open/${encodeURIComponent(body.name)}` : `request?${name}`;
      const response = await fetch(path, { method: "POST", body, signal });
      if (response.ok && response.body) {
        if (stop?.aborted) halt();
        stop?.addEventListener("abort", halt);
        const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
        for (let part = await reader.read(); !part.done; part = await reader.read()) yield part.value;
      } else message = await response.text();
    } catch {
      // The message says all that the user can do about it.
    }
    throw new Error(message);
  },
};
