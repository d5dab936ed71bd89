import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { makeZip } from "@/test/support/make-office";
import { useTestServer } from "@/test/support/test-server";

const server = useTestServer();
const bytesOf = (name) => readFileSync(`test/fixtures/tables/${name}`);
const upload = async (name, content = bytesOf(name)) => (await server.admin.upload(name, content)).id;
const inspect = (artifactId, selectors) => server.admin.tool("inspect_artifact", { artifactId, ...selectors });
const query = (artifactId, sql, more) =>
  server.admin.tool("query_data", { sql, sources: [{ artifactId, as: "t" }], ...more });

test.each([
  ["cp1252.csv", "windows-1252", "Tür"],
  ["cp932.csv", "cp932", "ポンプ"],
  ["notes.txt", "latin1", "Tür"],
])("%s is said first to be in another encoding, and the choice of %s is kept", async (name, encoding, word) => {
  const id = await upload(name, name === "notes.txt" ? bytesOf("cp1252.csv") : undefined);
  const first = await inspect(id);
  expect(Object.keys(first).indexOf("notes")).toBeLessThan(Object.keys(first).indexOf("format"));
  expect(first.notes[0]).toMatch(/another encoding than UTF-8.*`encoding`/);
  const { samples } = await server.admin.get(`/api/artifacts/${id}/views/encoding`);
  expect(samples.some(({ text }) => text.includes(word))).toBe(true);

  expect(JSON.stringify(await inspect(id, { encoding }))).toContain(word);
  const later = JSON.stringify(await inspect(id));
  expect([later.includes(word), later.includes("\ufffd")]).toEqual([true, false]);
});

test("the charset that a page or a media type declares is used, and a <meta> in plain text is not", async () => {
  expect(
    JSON.stringify(
      await inspect(
        await upload("ansi.html", Buffer.from('<meta charset="windows-1252"><h1>Größe Müller</h1>', "latin1")),
      ),
    ),
  ).toContain("Größe Müller");
  const headers = { "Content-Type": "text/csv; charset=Shift_JIS" };
  const response = await server.admin.request("/api/artifacts?fileName=a.csv", {
    method: "POST",
    headers,
    body: bytesOf("cp932.csv"),
  });
  expect((await inspect((await response.json()).id)).header).toEqual(["品名", "数量", "単価"]);
  const form = new FormData();
  form.append("file", new File([bytesOf("cp932.csv")], "b.csv", { type: headers["Content-Type"] }));
  const sent = await server.admin.request("/api/artifacts", { method: "POST", body: form });
  expect((await inspect((await sent.json()).id)).header).toEqual(["品名", "数量", "単価"]);
  expect((await inspect(await upload("a.txt", '<meta charset="koi8-r"> Größe'))).text).toContain("Größe");
});

test.each(["ifc", "ifczip"])("the names in an .%s model are read in the chosen encoding", async (extension) => {
  const model = bytesOf("latin1.ifc");
  const id = await upload(`a.${extension}`, extension === "ifc" ? model : await makeZip({ "a.ifc": model }));
  expect((await inspect(id)).notes[0]).toMatch(/another encoding.*windows-1252: "Träger"/);
  await expect(query(id, "SELECT name FROM t")).rejects.toThrow("lost characters");
  await inspect(id, { encoding: "windows-1252" });
  expect((await query(id, "SELECT name FROM t")).rows).toEqual([["Träger"]]);
});

test("an encoding that a file does not need, or is not valid in, is not kept", async () => {
  const id = await upload("a.txt", "Größe");
  await inspect(id, { encoding: "windows-1252" });
  expect((await inspect(id)).text).toBe("Größe");
  await expect(inspect(id, { encoding: "ansi-ish" })).rejects.toMatchObject({ status: 400 });
});

test("someone who may only read a file has it read their way, without changing it", async () => {
  const { id, publicUrl } = await server.admin.upload("a.txt", bytesOf("cp1252.csv"));
  const url = publicUrl.replace("?", "/views/text?encoding=windows-1252&");
  expect((await (await fetch(url)).json()).text).toContain("Tür");
  expect((await server.admin.get(`/api/artifacts/${id}/metadata`)).reading).toEqual({});
});

describe("values that lost characters", () => {
  const lost = {
    status: 422,
    message: expect.stringMatching(/lost characters, because the file is in another encoding/),
  };

  test("are not merged, summed or copied", async () => {
    const artifactId = await upload("cp1252.csv");
    expect((await inspect(artifactId)).statistics[0]).toEqual({
      name: "St\ufffdck",
      type: "text",
      count: 3,
      missing: 0,
      damaged: 2,
    });
    for (const attempt of [
      () => query(artifactId, "SELECT #1, count(*) FROM t GROUP BY 1"),
      () => query(artifactId, "SELECT #2 FROM t", { saveAs: "a.csv" }),
      () => inspect(artifactId, { filter: { A: "= Tür" } }),
      () => server.admin.tool("generate_spreadsheet", { artifactId }),
      () => server.admin.tool("generate_chart", { artifactId, type: "bar" }),
    ]) {
      await expect(attempt()).rejects.toMatchObject(lost);
    }
  });

  test("do not stop work that does not need them", async () => {
    const artifactId = await upload("a.csv", Buffer.from("name,x,y\nTür,1,5\nTär,2,7", "latin1"));
    expect((await query(artifactId, "SELECT sum(y) AS sum FROM t", { saveAs: "a.csv" })).rows).toEqual([[12]]);
    expect((await server.admin.tool("generate_chart", { artifactId, type: "line", x: "x", format: "svg" })).y).toBe(
      "y",
    );
  });
});

test("a choice of decimal mark is kept, and queries use it", async () => {
  const id = await upload("a.csv", "town;n\nAachen;249.071\nBonn;331.885");
  expect((await inspect(id)).choices).toMatchObject([
    { setting: "decimalMark", options: [{ reads: "249.071" }, { reads: "249071" }] },
  ]);
  await expect(query(id, "SELECT sum(n) FROM t")).rejects.toThrow(/249\.071 or 249071.*`decimalMark`/s);
  await inspect(id, { decimalMark: "," });
  expect((await query(id, "SELECT sum(n) FROM t")).rows).toEqual([[580_956]]);
});
