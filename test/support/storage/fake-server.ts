import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";

/** Serves `handle({ method, url, headers, body })`, which gives `[status, body, headers]`. `state.down` answers 503. */
export async function startFakeServer(handle) {
  const state = { down: false };
  const server = createServer(async (request, response) => {
    const body = await buffer(request).catch(() => null);
    if (!body) return;
    const url = new URL(request.url, `http://${request.headers.host}`);
    const [status, reply = "", headers = {}] = state.down
      ? [503, { error: { code: "service_unavailable", message: "Down" } }]
      : handle({ method: request.method, url, headers: request.headers, body });
    const isJson = typeof reply === "object" && !Buffer.isBuffer(reply);
    const bytes = Buffer.from(isJson ? JSON.stringify(reply) : reply);
    const type = isJson ? { "content-type": "application/json" } : {};
    response.writeHead(status, { ...type, "content-length": bytes.length, ...headers }).end(bytes);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  async function stop() {
    server.closeAllConnections();
    await once(server.close(), "close");
  }
  return { origin: `http://127.0.0.1:${server.address().port}`, state, stop };
}

export function replyWithBytes(bytes, range, headers) {
  if (!range) return [200, bytes, headers];
  const [start, end] = /^bytes=(\d+)-(\d+)$/.exec(range).slice(1).map(Number);
  if (end >= bytes.length) return [416];
  return [
    206,
    bytes.subarray(start, end + 1),
    { ...headers, "content-range": `bytes ${start}-${end}/${bytes.length}` },
  ];
}

/** Pages of two, so that every listing has to follow a cursor. */
export function pageOf(keys, prefix, cursor) {
  const rest = [...keys].filter((key) => key.startsWith(prefix) && key > (cursor ?? "")).sort();
  return { keys: rest.slice(0, 2), next: rest.length > 2 ? rest[1] : undefined };
}
