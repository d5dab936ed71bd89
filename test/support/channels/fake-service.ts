import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";

/** Throw it from a route to answer with an error. */
export class Refused extends Error {
  response;

  constructor(status, body, headers = {}) {
    super(JSON.stringify(body));
    this.response = Response.json(body, { status, headers });
  }
}

/** A loopback server around `handle(request, url)`, with the faults that networks and services have. */
export async function startFakeService(handle) {
  const calls = [];
  const faults = [];

  const server = createServer(async (incoming, outgoing) => {
    const url = new URL(incoming.url, `http://${incoming.headers.host}`);
    const body = await buffer(incoming);
    const request = new Request(url, {
      method: incoming.method,
      headers: incoming.headers,
      body: body.length ? body : null,
    });
    const line = `${request.method} ${url.pathname}`;
    calls.push({ line, at: Date.now() });

    const index = faults.findIndex(({ pattern }) => pattern.test(line));
    const [fault] = index < 0 ? [] : faults.splice(index, 1);
    const response =
      fault?.response ??
      (await handle(request, url).then(
        (reply) => (reply instanceof Response ? reply : Response.json(reply)),
        (error) => error.response ?? Response.json({ fakeFailed: String(error.stack) }, { status: 418 }),
      ));
    if (fault?.reached) await new Promise((answer) => fault.reached(answer));
    if (fault?.drop) return incoming.socket.destroy();
    outgoing.writeHead(response.status, Object.fromEntries(response.headers));
    outgoing.end(Buffer.from(await response.arrayBuffer()));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    url: `http://127.0.0.1:${server.address().port}`,
    /** The calls whose "METHOD /path" matches. */
    calls: (pattern = /./) => calls.filter(({ line }) => pattern.test(line)),
    /** The next matching call is refused, and has no effect. */
    refuseNext: (pattern, refused) => faults.push({ pattern, response: refused.response }),
    /** The next matching call has its effect, but the connection breaks before the reply. */
    loseNextReply: (pattern) => faults.push({ pattern, drop: true }),
    /** The next matching call has its effect but no answer. Resolves then, with a function that lets the answer go. */
    hangAfterNext: (pattern) => new Promise((reached) => faults.push({ pattern, reached })),
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

/** Fetches as a service does: with no credentials. */
export async function fetchFile(url) {
  const response = await fetch(url).catch(() => null);
  if (!response?.ok) return null;
  return { bytes: Buffer.from(await response.arrayBuffer()), contentType: response.headers.get("content-type") };
}

export const isMp4 = (bytes) => bytes.toString("latin1", 4, 8) === "ftyp";
