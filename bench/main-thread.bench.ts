import { once } from "node:events";
import { rm } from "node:fs/promises";
import { createServer } from "node:http";
import { readConfig } from "@/lib/platform/config";
import { startServer } from "@/lib/server/start-server";
import { apiClient } from "../test/support/api-client.ts";
import { isAddress, standInEnvironment, startWalk } from "../test/support/api-walk.ts";
import { ADMIN_KEY, testEnvironment } from "../test/support/test-environment.ts";

// Sends each route and tool the largest valid and invalid values of each of its fields, and takes the longest stretch
// of processor time for which the server's main thread did nothing else.
const BYTES = 16_000_000;
const VALUES = 990_000;
/** The work of a valid request goes on in a worker, which is not what is measured. */
const PATIENCE_MS = 2500;
const HERE = "<the large value>";

const standIn = createServer((_request, response) => response.writeHead(404).end()).listen(0, "127.0.0.1");
await once(standIn, "listening");
const standInUrl = `http://127.0.0.1:${standIn.address().port}`;
const env = await testEnvironment({ ...standInEnvironment(standInUrl), LOG_LEVEL: "silent" }, { embedded: true });
const server = await startServer({ config: readConfig(env), pages: "none" });
const walk = await startWalk(apiClient(server.url, ADMIN_KEY), standInUrl);

const weightOf = (json) => json.split(/[,:[{]/).length;
const listOf = (item, most = VALUES) =>
  `[${`${item},`.repeat(Math.floor(Math.min(most, VALUES / weightOf(item), BYTES / (item.length + 1))) - 1)}${item}]`;
const textOf = (unit, length) => JSON.stringify(unit.repeat(Math.max(1, Math.floor(length / unit.length))));
const objectOf = (length) => `{${Array.from({ length }, (_, index) => `"k${index}":0`)}}`;
const manyFields = objectOf(49_000);
const tooManyFields = objectOf(VALUES / 2);
const row = "[1.5,2,3,4,5,6,7,8,null,true]";

function largeValuesFor({ name, form }) {
  const type = [form.type].flat()[0];
  if (form.enum || isAddress(name) || ["integer", "number", "boolean"].includes(type)) return {};
  if (type === "string") {
    const length = form.maxLength ?? BYTES / 2;
    const valid = length > 5000 && { words: textOf("a b\n", length), "one word": textOf("a", Math.min(length, BYTES)) };
    return { ...valid, ...((form.pattern || form.format) && { "too long": textOf("a.", BYTES) }) };
  }
  if (type === "array") {
    const plain = JSON.stringify(walk.plainValue(form.items, name));
    const rows = form.maxItems === undefined && { rows: listOf(row), "nested cells": listOf("[[1],[2],[3]]") };
    return { ...rows, full: listOf(plain, form.maxItems), "empty texts": listOf('""'), "empty objects": listOf("{}") };
  }
  const open = !form.properties && {
    "many lists": `{"a":${listOf("[]")}}`,
    "many texts": `{"a":${listOf('"some words"')}}`,
  };
  return { "many fields": manyFields, "too many fields": tooManyFields, ...open };
}

const threadMs = () => (process.threadCpuUsage().user + process.threadCpuUsage().system) / 1000;
let last = threadMs();
let longestMs = 0;
function lap() {
  longestMs = Math.max(longestMs, threadMs() - last);
  last = threadMs();
}
const timer = setInterval(lap, 2);

const results = [];
try {
  for (const operation of walk.operations.filter(
    ({ body, path }) => body && new RegExp(process.env.ONLY ?? "").test(path),
  )) {
    await walk.send(operation);
    for (const place of walk.placesOf(operation.body)) {
      for (const [shape, large] of Object.entries(largeValuesFor(place))) {
        const body = Buffer.from(JSON.stringify(place.put(HERE)).replace(`"${HERE}"`, () => large));
        lap();
        longestMs = 0;
        const signal = AbortSignal.timeout(PATIENCE_MS);
        const { status } = await walk.send(operation, { body, signal }).catch(() => ({ status: "left" }));
        lap();
        const request = `${operation.method.toUpperCase()} ${operation.path}`;
        results.push({ request, field: place.name, shape, status, "held (ms, at most 1000)": Math.round(longestMs) });
        if (longestMs > 1000) console.log("Over the limit:", Object.values(results.at(-1)).join(", "));
      }
    }
  }
  const heldMs = (result) => Object.values(result).at(-1);
  console.log(
    `The 12 longest of ${results.length} requests to ${new Set(results.map(({ request }) => request)).size} routes and tools:`,
  );
  console.table(results.sort((a, b) => heldMs(b) - heldMs(a)).slice(0, 12));
  console.log(
    "Answered 500:",
    results.filter(({ status }) => status === 500),
  );
} finally {
  clearInterval(timer);
  standIn.close();
  await server.stop({ drainSeconds: 0 });
  await rm(env.VITRINE_DATA_DIR, { recursive: true });
}
