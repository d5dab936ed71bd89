import { readFileSync } from "node:fs";
import path from "node:path";
import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { authenticate } from "@/lib/auth/authenticate";
import { makeZip, rowsXml, workbookParts } from "@/test/support/make-office";
import { hasSamples, samplePath, samples } from "@/test/support/samples";
import { useTestServer } from "@/test/support/test-server";
import { runTool } from "../run-tool";
import { inspectArtifact } from "./inspect-artifact";

const server = useTestServer();

async function inspectorOf(fileName, content) {
  const { id } = await server.admin.upload(fileName, content);
  return (selectors = {}) => server.admin.tool("inspect_artifact", { artifactId: id, ...selectors });
}
const inspect = async (fileName, content, selectors) => (await inspectorOf(fileName, content))(selectors);
const picture = (width, height) => sharp({ create: { width, height, channels: 3, background: "teal" } });

test("a table gives its size, header and statistics, and its pages hold every row once", async () => {
  const rows = Array.from({ length: 45 }, (_, at) => [`part ${at}`, at * 1.5]);
  const page = await inspectorOf("parts.csv", `name,mass\n${rows.join("\n")}`);
  const pages = [await page()];
  while (pages.at(-1).nextOffset !== null) pages.push(await page({ offset: pages.at(-1).nextOffset }));
  expect(pages[0]).toMatchObject({ format: "table", header: ["name", "mass"], sheets: [{ rows: 46, columns: 2 }] });
  expect(pages[0].statistics[1]).toMatchObject({ range: { min: 0, max: 66 }, mean: 33 });
  expect(pages.flatMap((one) => one.rows)).toEqual(rows);
  expect(await page({ filter: { mass: "< 10" }, sortBy: "mass", descending: true, limit: 1 })).toMatchObject({
    matchingRows: 7,
    rows: [["part 6", 9]],
  });
});

test("selectors that a model leaves blank count as not given", async () => {
  const read = await inspectorOf("parts.csv", "name,mass\nbolt,2");
  expect(await read({ sheet: "", columns: [], filter: {}, sortBy: "", search: "" })).toEqual(await read());
});

test("a sheet is chosen by name, and a wrong name gets the list", async () => {
  const sheets = { Loads: rowsXml([["kN"], [5]]), Spans: rowsXml([["m"], [12]]) };
  const sheet = await inspectorOf("bridge.xlsx", await makeZip(workbookParts(sheets)));
  expect(await sheet({ sheet: "spans" })).toMatchObject({ sheet: "Spans", rows: [[12]] });
  await expect(sheet({ sheet: "Piers" })).rejects.toThrow(/400.*The sheets are "Loads", "Spans"/);
});

test("text of any name is paged and searched, and can be read as a table", async () => {
  const text = `t\tv\n${Array.from({ length: 3000 }, (_, at) => `${at}\t${at * 2}\n`).join("")}`;
  const read = await inspectorOf("probe.xyzzy", text);
  const first = await read();
  expect(first).toMatchObject({ format: "text", fileName: "probe.xyzzy" });
  expect(first.text + (await read({ offset: first.nextOffset })).text).toBe(text);
  expect((await read({ search: "5998" })).matches).toMatchObject([{ line: 3001, text: "2999\t5998" }]);
  expect(await read({ readAs: "table" })).toMatchObject({ format: "table", dataRows: 3000 });
});

test("inline bodies and citations are read too", async () => {
  const { id } = await server.admin.post("/api/conversations");
  async function inspectEntry(entry) {
    const { artifact_id } = await server.admin.post(`/api/conversations/${id}/artifacts`, entry);
    return server.admin.tool("inspect_artifact", { artifactId: artifact_id });
  }
  expect(JSON.parse((await inspectEntry({ name: "result", json_body: { peak: 7 } })).text)).toEqual({ peak: 7 });
  expect((await inspectEntry({ name: "a.csv", text_body: "n\n4" })).rows).toEqual([[4]]);
  const citation = await inspectEntry({ name: "Eurocode 3", tags: ["citation"], metadata: { page: 41 } });
  expect(citation).toMatchObject({ format: "text", text: "Eurocode 3\npage: 41" });
});

test("an archive lists its entries", async () => {
  const zip = await makeZip({ "runs/": "", "runs/結果.txt": "12345", "b.log": "1" });
  expect(await inspect("runs.zip", zip, { offset: 1, limit: 1 })).toMatchObject({
    format: "archive",
    entryCount: 3,
    entries: [{ name: "runs/結果.txt", sizeBytes: 5 }],
    nextOffset: 2,
  });
});

test("what is neither text nor a known format gives its size and type", async () => {
  const result = await inspect("dump.bin", Buffer.alloc(300));
  expect(result).toMatchObject({ format: "binary", sizeBytes: 300, contentType: "application/octet-stream" });
});

test("an image gives its upright size, and a vision model gets it scaled down", async () => {
  const photo = await picture(4000, 2000).withMetadata({ orientation: 6 }).webp().toBuffer();
  const { id } = await server.admin.upload("site.webp", photo);
  const { services, url, admin } = server;
  const principal = await authenticate(
    services,
    new Request(url, { headers: { authorization: `Bearer ${admin.key}` } }),
  );
  const shown = [];
  const call = { services, principal, caller: "model", signal: new AbortController().signal };
  const result = await runTool(inspectArtifact, { artifactId: id }, { ...call, showImage: (one) => shown.push(one) });
  expect(result).toMatchObject({ format: "image", width: 2000, height: 4000 });
  expect(await sharp(shown[0].bytes).metadata()).toMatchObject({ width: 784, height: 1568 });
});

test("a bomb is refused with its cause, and the next file is read", async () => {
  const bomb = await makeZip(workbookParts({ a: " ".repeat(30e6) }));
  await expect(inspect("bomb.xlsx", bomb)).rejects.toMatchObject({ status: 422, code: "limit_exceeded" });
  expect((await inspect("a.txt", "still here")).text).toBe("still here");
});

describe("views", () => {
  const viewUrl = ({ id }, view) => `/api/artifacts/${id}/views/${view}`;

  test("a thumbnail fits 512 pixels and can be revalidated", async () => {
    const url = viewUrl(await server.admin.upload("a.png", await picture(2048, 1024).png().toBuffer()), "thumbnail");
    const response = await server.admin.request(url);
    expect(await sharp(await response.bytes()).metadata()).toMatchObject({ format: "webp", width: 512, height: 256 });
    const headers = { "if-none-match": response.headers.get("etag") };
    expect((await server.admin.request(url, { headers })).status).toBe(304);
  });

  test("a link to a file opens its views, and a stranger gets neither those nor the tool", async () => {
    const table = await server.admin.upload("a.csv", "n\n3\n1\n2");
    const order = viewUrl(table, "table-order?sort=0");
    const linked = await server.anonymous.request(
      `${order}&token=${new URL(table.publicUrl).searchParams.get("token")}`,
    );
    expect([...new Uint32Array(await linked.arrayBuffer())]).toEqual([2, 3, 1]);
    const stranger = await server.admin.addUser();
    expect((await server.anonymous.request(order)).status).toBe(401);
    expect((await stranger.request(order)).status).toBe(404);
    await expect(stranger.tool("inspect_artifact", { artifactId: table.id })).rejects.toMatchObject({ status: 404 });
  });

  test.each(["table-rows?offsets=-1", "table-rows?sheet=9", "table-order?filters={", "table-plot?y=7", "text?limit=0"])(
    "%s is a bad request",
    async (view) => {
      const table = await server.admin.upload("a.csv", "n\n1");
      await expect(server.admin.get(viewUrl(table, view))).rejects.toMatchObject({ status: 400 });
    },
  );
});

describe.skipIf(!hasSamples)("the office samples", () => {
  test.each(samples("office/"))("%s", async (name, expected) => {
    const result = await inspect(path.basename(name), readFileSync(samplePath(name)));
    if (expected.format === "docx") {
      const paragraphs = result.text.split("\n").filter((line) => line.trim() && !line.startsWith("[Embedded figure"));
      expect(paragraphs).toHaveLength(expected.non_empty_paragraphs);
      expect(paragraphs.slice(0, 3).map((line) => line.replace(/^#+/, "").trim())).toEqual(expected.first_paragraphs);
    } else {
      expect(result.sheets).toMatchObject(
        (expected.sheets ?? [expected]).map(({ rows, columns }) => ({ rows, columns })),
      );
    }
  });
});
