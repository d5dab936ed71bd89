import { rm } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { reportChapter } from "../test/support/documents.ts";
import { spawnServer } from "../test/support/spawn-server.ts";
import { testEnvironment } from "../test/support/test-environment.ts";
import { median, timed } from "./timing.ts";

// A report of 1,000 pages against one of 100, through the API, while another client keeps asking for its file list.
const ROUNDS = 3;
const chapterCounts = { short: 40, long: 400 };

const env = await testEnvironment({}, { embedded: true });
const { admin, stop } = await spawnServer(env);

async function write(chapters, format) {
  const body = Array.from({ length: chapters }, (_, index) => reportChapter(index + 1)).join("\n");
  const input = { title: "Inspection", body, format, markdown: true, tableOfContents: true };
  let isDone = false;
  const writing = timed(() => admin.tool("generate_document", input));
  Promise.allSettled([writing]).then(() => (isDone = true));
  const waitsMs = [];
  while (!isDone) {
    waitsMs.push((await timed(() => admin.get("/api/artifacts?limit=10"))).seconds * 1000);
    await sleep(100);
  }
  const { result, seconds } = await writing;
  return { pages: result.pages, seconds, waitsMs };
}

try {
  const table = {};
  for (const format of ["pdf", "docx"]) {
    await write(1, format);
    const [short, long] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      short.push(await write(chapterCounts.short, format));
      long.push(await write(chapterCounts.long, format));
    }
    const secondsOf = (runs) => median(runs.map(({ seconds }) => seconds));
    const waitsMs = long.flatMap((run) => run.waitsMs);
    table[format] = {
      pages: short[0].pages ? `${short[0].pages} and ${long[0].pages}` : "the same text",
      "short (s)": secondsOf(short),
      "long (s)": secondsOf(long),
      "ratio (at most 12)": Number((secondsOf(long) / secondsOf(short)).toFixed(1)),
      "other requests, median (ms)": median(waitsMs),
      "slowest (ms)": Math.round(Math.max(...waitsMs)),
    };
  }
  console.table(table);
} finally {
  await stop();
  await rm(env.VITRINE_DATA_DIR, { recursive: true });
}
