import { once } from "node:events";
import { connect, createServer } from "node:net";

/** A loopback TCP relay to `origin`. `cut()` drops every connection and refuses new ones until `mend()`. */
export async function startCuttableProxy(origin) {
  const sockets = new Set();
  let isCut = false;
  let sentBytes = 0;
  let afterSending;
  const server = createServer((client) => {
    if (isCut) return client.destroy();
    const upstream = connect(Number(new URL(origin).port), "127.0.0.1");
    for (const [from, to] of [
      [client, upstream],
      [upstream, client],
    ]) {
      sockets.add(from);
      from.on("error", () => to.destroy()).on("close", () => sockets.delete(from));
      from.pipe(to);
    }
    client.on("data", (chunk) => {
      sentBytes += chunk.length;
      afterSending?.();
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  function cut() {
    isCut = true;
    for (const socket of sockets) socket.destroy();
  }
  return {
    origin: `http://127.0.0.1:${server.address().port}`,
    cut,
    /** What clients have sent in all. */
    sentBytes: () => sentBytes,
    /** Resolves once clients have sent this much more, and the connections are cut. */
    cutAfter(moreBytes) {
      const { promise, resolve } = Promise.withResolvers();
      const limit = sentBytes + moreBytes;
      afterSending = () => {
        if (sentBytes < limit) return;
        afterSending = undefined;
        resolve(cut());
      };
      return promise;
    },
    mend() {
      isCut = false;
    },
    async stop() {
      cut();
      await once(server.close(), "close");
    },
  };
}
