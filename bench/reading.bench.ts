import { execFile } from "node:child_process";
import { rm } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import pptxgen from "pptxgenjs";
import { documentParts, makeZip, paragraph } from "../test/support/make-office.ts";
import { makePdf } from "../test/support/make-pdf.ts";
import { spawnServer } from "../test/support/spawn-server.ts";
import { testEnvironment } from "../test/support/test-environment.ts";
import { median, timed } from "./timing.ts";

// A file of 1,000 pages against one of 100: the upload and a first search through the API, then a second search.
const linesOf = (page) =>
  Array.from({ length: 30 }, (_, line) => `Line ${line} of page ${page} finds girder ${page * line} sound`);
const pagesOf = (count) => Array.from({ length: count }, (_, at) => linesOf(at + 1));

const makers = {
  pdf: (count) => makePdf(pagesOf(count)),
  docx: (count) => makeZip(documentParts(pagesOf(count).flat().map(paragraph).join(""))),
  pptx(count) {
    const deck = new pptxgen();
    for (const lines of pagesOf(count))
      deck.addSlide().addText(lines.slice(0, 8).join("\n"), { x: 1, y: 1, w: 8, h: 4 });
    return deck.write({ outputType: "nodebuffer" });
  },
};

const env = await testEnvironment({}, { embedded: true });
const { admin, pid, stop } = await spawnServer(env);

async function largestWorkerMb() {
  const { stdout } = await promisify(execFile)("ps", ["-ax", "-o", "ppid=,rss=,args="]);
  const workers = stdout.split("\n").map((line) => line.trim().split(/\s+/));
  const sizes = workers.filter((fields) => fields[0] === String(pid) && fields.join().includes("worker.js"));
  return Math.max(0, ...sizes.map(([, kib]) => Number(kib) / 1000));
}

async function read(format, pages) {
  const content = await makers[format](pages);
  const search = async ({ id }) => {
    const { matches } = await admin.tool("inspect_artifact", {
      artifactId: id,
      search: `Line 1 of page ${pages} finds`,
    });
    if (matches.length !== 1) throw new Error(`The last page of the ${format} file was not found.`);
    return { id };
  };
  let isDone = false;
  let memoryMb = 0;
  const first = timed(async () => search(await admin.upload(`${pages}.${format}`, content)));
  Promise.allSettled([first]).then(() => (isDone = true));
  for (; !isDone; await sleep(100)) memoryMb = Math.max(memoryMb, await largestWorkerMb());
  const { result, seconds } = await first;
  return { seconds, memoryMb, againSeconds: (await timed(() => search(result))).seconds };
}

try {
  const table = {};
  for (const format of Object.keys(makers)) {
    await read(format, 2);
    const [short, long] = [await read(format, 100), await read(format, 1000)];
    table[format] = {
      "100 pages (s)": median([short.seconds]),
      "1,000 pages (s)": median([long.seconds]),
      "time ratio (at most 12)": median([long.seconds / short.seconds]),
      "worker (MB)": `${Math.round(short.memoryMb)} and ${Math.round(long.memoryMb)}`,
      "memory ratio (at most 12)": median([long.memoryMb / short.memoryMb]),
      "second search (s)": median([long.againSeconds]),
    };
  }
  console.table(table);
} finally {
  await stop();
  await rm(env.VITRINE_DATA_DIR, { recursive: true });
}
