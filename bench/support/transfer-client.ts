import { randomBytes } from "node:crypto";
import { request } from "node:http";
import { connect } from "node:net";
import { json } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";

const block = randomBytes(2 ** 20);

/** Bytes that no earlier call gave, so that nothing is stored once for two uploads. */
function* freshBytes(sizeBytes) {
  const start = randomBytes(16);
  yield start;
  for (let left = sizeBytes - start.length; left > 0; left -= block.length) yield block.subarray(0, left);
}

/** Posts `sizeBytes` of fresh bytes, and gives the JSON reply. */
export async function upload(url, sizeBytes, headers = {}) {
  const sending = request(url, { method: "POST", headers: { ...headers, "Content-Length": sizeBytes } });
  const answered = new Promise((resolve) => sending.on("response", resolve));
  await pipeline(freshBytes(sizeBytes), sending);
  const response = await answered;
  const body = await json(response);
  if (response.statusCode !== 201) throw new Error(JSON.stringify(body));
  return body;
}

/**
 * Downloads `nextUrl()` on one connection until that gives nothing, and resolves with the count. It reads into one
 * buffer and checks only status and length: with node:http, the client would be slower than the servers it times.
 */
export function downloadAll(nextUrl, sizeBytes) {
  return new Promise((resolve, reject) => {
    let url = nextUrl();
    let count = 0;
    let left = 0;
    const ask = () => socket.write(`GET ${url.pathname}${url.search} HTTP/1.1\r\nHost: ${url.host}\r\n\r\n`);
    function callback(length, buffer) {
      if (left === 0) {
        const head = buffer.toString("latin1", 0, buffer.indexOf("\r\n\r\n") + 4);
        if (!head.startsWith("HTTP/1.1 200") || !head.toLowerCase().includes(`content-length: ${sizeBytes}\r`)) {
          return socket.destroy(new Error(`Unexpected reply: ${head}`));
        }
        left = head.length + sizeBytes;
      }
      left -= length;
      if (left > 0) return;
      count++;
      url = nextUrl();
      if (url) return ask();
      resolve(count);
      socket.destroy();
    }
    const onread = { buffer: Buffer.alloc(2 ** 20), callback };
    const socket = connect({ host: url.hostname, port: url.port, onread }, ask);
    socket.on("error", reject).on("close", () => reject(new Error("The connection was closed early.")));
  });
}

export function download(url, sizeBytes) {
  const urls = [new URL(url)];
  return downloadAll(() => urls.pop(), sizeBytes);
}
