import { rm } from "node:fs/promises";
import { chromium } from "@playwright/test";
import postgres from "postgres";
import { launchOptions } from "../e2e/support/chromium.ts";
import { signIn } from "../e2e/support/pages.ts";
import { spawnServer } from "../test/support/spawn-server.ts";
import { ADMIN_EMAIL, testEnvironment } from "../test/support/test-environment.ts";
import { createTestDatabase, startTestPostgres } from "../test/support/test-postgres.ts";
import { RELEASED_COMMIT, releasedCheckout } from "./support/released.ts";
import { median } from "./timing.ts";

// This checkout beside the released commit. Needs the pages: `npm run build` first.
const MAX_TEXT_RATIO = 0.5;
const MAX_ADDED_MS = 3;
const PAGE_RUNS = 5;
const WARM_UP_CALLS = 300;
const CALLS = 300;
const SLOW_LINK = { offline: false, latency: 150, downloadThroughput: 1.6e6 / 8, uploadThroughput: 750e3 / 8 };
const REPLY = "The **peak** is at the flange.\n\n- It is 412 K at 3 s.\n- It falls off along the pipe.";
const LAST_WORDS = "That is all there is to say.";

await using cleanUp = new AsyncDisposableStack();
const database = await startTestPostgres();
cleanUp.defer(database.stop);

/** A server with one conversation of 50 messages and 13 files. */
async function start(checkout) {
  const env = await testEnvironment({ DATABASE_URL: await createTestDatabase(database.url) });
  cleanUp.defer(() => rm(env.VITRINE_DATA_DIR, { recursive: true, force: true }));
  const app = await spawnServer(env, { pages: true, checkout });
  cleanUp.defer(() => app.stop());
  const { id } = await app.admin.post("/api/conversations", { title: "The flange" });
  const sql = postgres(env.DATABASE_URL, { max: 1 });
  for (let position = 0; position < 50; position++) {
    const file =
      position % 4 === 0 && (await app.admin.upload(`${position}.bin`, `${position}`, { conversationId: id }));
    const [role, text] =
      position % 2 ? ["assistant", position < 49 ? REPLY : LAST_WORDS] : ["user", `Why ${position}?`];
    await sql`insert into messages (conversation_id, role, status, parts, artifact_ids)
      values (${id}, ${role}, 'complete', ${sql.json([{ type: "text", text }])}, ${`{${file ? file.id : ""}}`}::text::uuid[])`;
  }
  await sql.end();
  return { ...app, conversationId: id };
}
const apps = [await start(), await start(releasedCheckout())];

/** The servers take turns. Gives this checkout's median and the release's. */
async function compare(runs, measure) {
  const times = [[], []];
  for (let run = 0; run < runs; run++) {
    for (const side of run % 2 ? [0, 1] : [1, 0]) times[side].push(await measure(apps[side]));
  }
  return times.map(median);
}

const calls = {
  "GET /api/me": ({ admin }) => admin.get("/api/me"),
  "GET /api/artifacts": ({ admin }) => admin.get("/api/artifacts"),
  "PATCH /api/conversations/{id}": ({ admin, conversationId }) =>
    admin.patch(`/api/conversations/${conversationId}`, { title: "The flange" }),
};
for (const [name, call] of Object.entries(calls)) {
  async function callMs(app) {
    const startedAt = performance.now();
    await call(app);
    return performance.now() - startedAt;
  }
  await compare(WARM_UP_CALLS, callMs);
  const [now, released] = await compare(CALLS, callMs);
  const added = `${(now - released).toFixed(1)} ms more (at most ${MAX_ADDED_MS})`;
  console.log(`${name}: ${now.toFixed(1)} ms, ${RELEASED_COMMIT} ${released.toFixed(1)} ms, ${added}`);
  if (now - released > MAX_ADDED_MS) process.exitCode = 1;
}

const browser = await chromium.launch(launchOptions());
cleanUp.defer(() => browser.close());

/** From the start of navigation, with an empty cache, until the browser reports that it painted the latest reply. */
async function textMs(app) {
  await using context = await browser.newContext({ viewport: { width: 1360, height: 860 } });
  await signIn(context, app, ADMIN_EMAIL);
  const page = await context.newPage();
  const devTools = await context.newCDPSession(page);
  await devTools.send("Network.enable");
  await devTools.send("Network.emulateNetworkConditions", SLOW_LINK);
  await page.addInitScript((words) => {
    new MutationObserver(() => {
      for (const paragraph of document.querySelectorAll("article p:not([elementtiming])")) {
        if (paragraph.textContent === words) paragraph.setAttribute("elementtiming", "reply");
      }
    }).observe(document, { childList: true, subtree: true });
    new PerformanceObserver((entries) => {
      window.paintedAt ??= entries.getEntries().find(({ intersectionRect }) => intersectionRect.height > 0)?.startTime;
    }).observe({ type: "element" });
  }, LAST_WORDS);
  await page.goto(`${app.url}/c/${app.conversationId}`, { waitUntil: "commit" });
  return await (await page.waitForFunction(() => window.paintedAt)).jsonValue();
}

await compare(1, textMs);
const [now, released] = await compare(PAGE_RUNS, textMs);
console.log(`A conversation's text on a slow link: ${now.toFixed(0)} ms, ${RELEASED_COMMIT} ${released.toFixed(0)} ms`);
console.log(`Ratio: ${(now / released).toFixed(2)} (at most ${MAX_TEXT_RATIO})`);
if (now / released > MAX_TEXT_RATIO) process.exitCode = 1;
