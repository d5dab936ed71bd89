import { once } from "node:events";
import { connect, createServer } from "node:net";
import { Writable } from "node:stream";
import { pino } from "pino";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { listCatalog } from "@/lib/artifacts/catalog/catalog";
import { toCatalogEntries, withinBodyBudget } from "@/lib/artifacts/catalog/catalog-entries";
import { beginChat } from "@/test/support/chat";
import { makeIfc } from "@/test/support/make-ifc";
import { createTestDatabase } from "@/test/support/test-postgres";
import { startTestServer } from "@/test/support/test-server";

const errors = [];
const sockets = new Set();
let isDatabaseDown = false;
let server;
let relay;

beforeAll(async () => {
  const url = new URL(await createTestDatabase());
  const { hostname, port } = url;
  relay = createServer((socket) => {
    if (isDatabaseDown) return socket.resetAndDestroy();
    const upstream = connect(Number(port), hostname);
    for (const end of [socket, upstream]) sockets.add(end.on("error", () => {}));
    socket.pipe(upstream).pipe(socket);
  }).listen(0, "127.0.0.1");
  await once(relay, "listening");
  url.port = relay.address().port;
  const write = (line, _, done) => done(null, errors.push(String(line)));
  const log = pino({ level: "error" }, new Writable({ write }));
  server = await startTestServer({ DATABASE_URL: url.href }, { log });
});
afterAll(async () => {
  await server?.stop();
  relay.close();
});

test.each(["constructor", "__proto__", "toString", "if", "datum", "a.b[0]"])(
  "a chart can have %s as a title, a column and a series",
  async (word) => {
    const rows = [
      [word, "kind", "n"],
      [word, word, 1],
      ["b", "other", 2],
    ];
    const input = { type: "bar", format: "svg", title: word, x: word, y: ["n"], yLabel: word, series: "kind", rows };
    const { artifacts } = await server.admin.tool("generate_chart", input);
    const texts = [...String(await server.admin.download(artifacts[0].id)).matchAll(/>([^<>]+)<\/text>/g)];
    expect(texts.filter(([, text]) => text === word)).toHaveLength(5);
  },
);

test("dates and text that the database cannot hold are refused", async () => {
  const path = `/api/artifacts/${(await server.admin.upload("a.png", "a")).id}`;
  for (const expiresAt of ["9999-12-31T23:59:59-05:00", "0000-01-01T00:00:00Z"]) {
    await expect(server.admin.patch(path, { expiresAt })).rejects.toMatchObject({ status: 400 });
    await expect(server.admin.post(`${path}/shares`, { expiresAt })).rejects.toMatchObject({ status: 400 });
  }
  await expect(server.admin.patch(path, { tags: ["\ud800"] })).rejects.toMatchObject({ status: 400 });
});

test("tools refuse to make a file that would be broken, and make nothing", async () => {
  const ada = await server.admin.addUser();
  const { id: artifactId } = await ada.upload("house.ifc", makeIfc());
  await expect(ada.tool("create_artifact", { fileName: "a.docx", text: "a" })).rejects.toThrow(
    /400.*generate_document/,
  );
  await expect(ada.tool("generate_zip", { files: [{ fileName: "a.pdf", text: "a" }] })).rejects.toThrow("400");
  await expect(ada.tool("generate_spreadsheet", { artifactId })).rejects.toThrow(/400.*(query_data|inspect_artifact)/);
  await expect(ada.tool("inspect_artifact", { artifactId, page: 2 })).rejects.toThrow(/400.*`page` cannot be used/);
  expect((await ada.get("/api/artifacts")).artifacts).toHaveLength(1);
});

test("a catalog comes whole or in pages, and an agent's call reads only the bodies that it can send", async () => {
  const ada = await server.admin.addUser();
  const chat = await beginChat(ada);
  const bodies = ["a", "b".repeat(700_000), "c".repeat(700_000), "d", "e"].map((text) => ({ text }));
  for (const json_body of bodies) await ada.post(`${chat.base}/artifacts`, { name: "a.json", json_body });
  const bodiesOf = (entries) => entries.map((entry) => entry.json_body);
  expect(bodiesOf(await chat.catalog())).toEqual(bodies);

  const first = await ada.get(`${chat.base}/artifacts?limit=3`);
  const second = await ada.get(`${chat.base}/artifacts?limit=3&cursor=${first.nextCursor}`);
  expect([bodiesOf(first.artifacts), bodiesOf(second.artifacts), second.nextCursor]).toEqual([
    bodies.slice(0, 3),
    bodies.slice(3),
    null,
  ]);
  await expect(ada.get(`${chat.base}/artifacts?cursor=x`)).rejects.toMatchObject({ status: 400 });

  const list = await listCatalog(server.services, { userId: ada.id, scopes: ["read"] }, chat.id);
  const entries = await toCatalogEntries(server.services.db, chat.id, list, withinBodyBudget(list, []));
  expect(bodiesOf(entries)).toEqual([bodies[0], null, null, bodies[3], bodies[4]]);
  expect(entries[1].uri).toBe(`artifact:${list[1].id}`);
});

test("a client that hangs up is not logged as an error", async () => {
  errors.length = 0;
  const leave = new AbortController();
  const run = vi.spyOn(server.services.workers, "run");
  const json = { title: "Long", body: "word ".repeat(200_000), format: "pdf" };
  const sent = server.admin.request("/api/tools/generate_document", { json, signal: leave.signal }).catch(() => {});
  await vi.waitFor(() => expect(run.mock.calls.map(([name]) => name)).toContain("writeDocument"), 60_000);
  leave.abort();
  await sent;
  const counts = () => server.services.metrics.registry.metrics();
  await vi.waitFor(async () => expect(await counts()).toMatch(/tool="generate_document",outcome="failed"/), 60_000);
  await server.admin.get("/api/me");
  expect(errors).toEqual([]);
});

test("a message gets 503 while the database is down, and works again after", async () => {
  const chat = await beginChat(server.admin);
  const tool = { name: "list_artifacts", input: {} };
  isDatabaseDown = true;
  for (const socket of sockets) socket.destroy();
  for (let attempt = 0; attempt < 3; attempt++) {
    await expect(chat.say("Hello", { tool })).rejects.toMatchObject({ status: 503, code: "unavailable" });
  }
  isDatabaseDown = false;
  await vi.waitFor(async () => expect((await chat.say("Hello", { tool })).status).toBe("complete"), 60_000);
});
