import { rm } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { reportChapter } from "../test/support/documents.ts";
import { spawnServer } from "../test/support/spawn-server.ts";
import { testEnvironment } from "../test/support/test-environment.ts";
import { median, timed } from "./timing.ts";

// While one user has twelve long PDFs written, another reads a five-byte file, again and again.
const DOCUMENTS = 12;
const CHAPTERS = 40;

const env = await testEnvironment({}, { embedded: true });
const { admin, stop } = await spawnServer(env);

try {
  const [busy, other] = [await admin.addUser(), await admin.addUser()];
  const { id: artifactId } = await other.upload("small.txt", "hello");
  const body = Array.from({ length: CHAPTERS }, (_, index) => reportChapter(index + 1)).join("\n");
  const write = () => busy.tool("generate_document", { title: "Inspection", body, format: "pdf", markdown: true });

  let isDone = false;
  const writing = timed(() => Promise.all(Array.from({ length: DOCUMENTS }, write)));
  Promise.allSettled([writing]).then(() => (isDone = true));
  const reads = [];
  for (await sleep(500); !isDone; await sleep(500)) {
    reads.push((await timed(() => other.tool("inspect_artifact", { artifactId }))).seconds);
  }
  const { result, seconds } = await writing;
  console.table({
    [`${DOCUMENTS} PDFs of ${result[0].pages} pages (s)`]: median([seconds]),
    "another user's read, median (s)": median(reads),
    "slowest (s)": median([Math.max(...reads)]),
    "slowest over the PDFs' time (under 0.1)": median([Math.max(...reads) / seconds]),
  });
} finally {
  await stop();
  await rm(env.VITRINE_DATA_DIR, { recursive: true });
}
