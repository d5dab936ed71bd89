import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import postgres from "postgres";
import { launchOptions } from "../e2e/support/chromium.ts";
import { signIn } from "../e2e/support/pages.ts";
import { startApp } from "../e2e/support/start-app.ts";
import { ADMIN_EMAIL } from "../test/support/test-environment.ts";
import { createTestDatabase, startTestPostgres } from "../test/support/test-postgres.ts";
import { median } from "./timing.ts";

// Needs the pages: `npm run build` first.
const MAX_SCRIPT_KIB = 300;
const MAX_RATIO = 1.5;
const RUNS = 7;
const REPLY = "The **peak** is at the flange.\n\n- It is 412 K at 3 s.\n- It falls off along the pipe.";

await using cleanUp = new AsyncDisposableStack();
const database = await startTestPostgres();
cleanUp.defer(database.stop);
const DATABASE_URL = await createTestDatabase(database.url);
const app = await startApp({ DATABASE_URL });
cleanUp.defer(app.stop);
const sql = postgres(DATABASE_URL, { max: 1 });
cleanUp.defer(() => sql.end());
const browser = await chromium.launch(launchOptions());
cleanUp.defer(() => browser.close());

/** Every fourth message holds a file. */
async function seed(messageCount) {
  const { id } = await app.admin.post("/api/conversations", { title: `${messageCount} messages` });
  for (let position = 0; position < messageCount; position++) {
    const file =
      position % 4 === 0 &&
      (await app.admin.upload(`part-${position}.bin`, `part ${position}`, { conversationId: id }));
    const [role, text] = position % 2 ? ["assistant", REPLY] : ["user", `Question ${position}`];
    await sql`insert into messages (conversation_id, role, status, parts, artifact_ids)
      values (${id}, ${role}, 'complete', ${sql.json([{ type: "text", text }])}, ${`{${file ? file.id : ""}}`}::text::uuid[])`;
  }
  return `${app.url}/c/${id}`;
}

async function newPage() {
  const context = await browser.newContext({ viewport: { width: 1360, height: 860 } });
  await signIn(context, app, ADMIN_EMAIL);
  return context.newPage();
}

/** Every script that an empty cache fetches until a second after `shown` appears, each gzipped. */
async function scriptKib(url, shown) {
  const page = await newPage();
  const bodies = [];
  page.on("response", (response) => response.request().resourceType() === "script" && bodies.push(response.body()));
  await page.goto(url, { waitUntil: "networkidle" });
  // The network also falls quiet while a long thread is drawn, before the Markdown renderer is asked for.
  await page.waitForSelector(shown);
  await page.waitForTimeout(1000);
  const sizes = (await Promise.all(bodies)).map((body) => gzipSync(body).length);
  await page.context().close();
  return sizes.reduce((sum, size) => sum + size) / 1024;
}

/** From the start of navigation to the first frame with formatted replies and the catalog. */
async function openingMs(page, url) {
  await page.goto(url, { waitUntil: "commit" });
  const shown = await page.waitForFunction(
    () => document.querySelector("article strong") && document.querySelector("aside li") && performance.now(),
  );
  return shown.jsonValue();
}

const urls = { short: await seed(200), long: await seed(2000) };
await sql`analyze`;
const sizes = {
  "new chat": await scriptKib(app.url, "textarea"),
  conversation: await scriptKib(urls.short, "article strong"),
};
for (const [name, kib] of Object.entries(sizes)) {
  console.log(`JavaScript, ${name}: ${kib.toFixed(0)} KiB gzipped (at most ${MAX_SCRIPT_KIB})`);
}

const page = await newPage();
await openingMs(page, urls.short);
const times = { short: [], long: [] };
for (let run = 0; run < RUNS; run++) {
  for (const name of ["short", "long"]) times[name].push(await openingMs(page, urls[name]));
}
const [short, long] = [times.short, times.long].map(median);
console.log(`Opening 200 messages and 50 files: ${short.toFixed(0)} ms (median of ${RUNS})`);
console.log(`Opening 2,000 messages and 500 files: ${long.toFixed(0)} ms`);
console.log(`Ratio: ${(long / short).toFixed(2)} (at most ${MAX_RATIO})`);
if (long / short > MAX_RATIO || Math.max(...Object.values(sizes)) > MAX_SCRIPT_KIB) process.exitCode = 1;
