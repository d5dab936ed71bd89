import { createHash } from "node:crypto";
import { createReadStream, createWriteStream } from "node:fs";
import { stat } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { pipeline } from "node:stream/promises";

// The baseline: `node bare-server.ts <folder> <port>` serves the folder's files, and hashes and fsyncs what is posted.
const [folder, port] = process.argv.slice(2);
const highWaterMark = 2 ** 20;

async function receive(file, request, response) {
  const hash = createHash("sha256");
  request.on("data", (chunk) => hash.update(chunk));
  await pipeline(request, createWriteStream(file, { highWaterMark, flush: true }));
  response.writeHead(201).end(JSON.stringify({ sha256: hash.digest("hex") }));
}

async function send(file, _request, response) {
  const { size } = await stat(file);
  response.writeHead(200, { "Content-Length": size });
  await pipeline(createReadStream(file, { highWaterMark, end: size - 1 }), response);
}

createServer((request, response) => {
  const file = path.join(folder, path.basename(request.url));
  (request.method === "POST" ? receive : send)(file, request, response).catch(() => response.destroy());
}).listen(Number(port), "127.0.0.1");
