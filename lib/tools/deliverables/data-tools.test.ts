import { readFileSync } from "node:fs";
import readExcelFile from "read-excel-file/node";
import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { hasSamples, samplePath, samples } from "@/test/support/samples";
import { useTestServer } from "@/test/support/test-server";

const server = useTestServer();
const csv = "month;sales\n2026-01-01;1.200,5\n2026-02-01;980,25\n";
const marksOf = async ({ artifacts: [{ id }] }) => (await server.admin.get(`/api/artifacts/${id}/views/chart`)).marks;

describe("generate_spreadsheet", () => {
  const make = (input) => server.admin.tool("generate_spreadsheet", input);

  test("takes sheets from rows, a CSV and a JSON body, and records the files", async () => {
    const table = await server.admin.upload("sales.csv", csv);
    const created = await server.admin.tool("create_artifact", { fileName: "a.json", json: [{ bolt: "M8", n: 4 }] });
    const [json] = created.artifacts;
    const { artifacts } = await make({
      fileName: "Book",
      sheets: [{ name: "Notes", rows: [["Note"], ["=1+1"]] }, { artifactId: table.id }, { artifactId: json.id }],
    });
    expect(artifacts[0].fileName).toBe("Book.xlsx");
    expect(artifacts[0].derivedFrom.sort()).toEqual([table.id, json.id].sort());
    const sheets = await readExcelFile(await server.admin.download(artifacts[0].id));
    expect(sheets.map(({ sheet, data }) => [sheet, data[1]])).toEqual([
      ["Notes", ["=1+1"]],
      ["sales", [new Date("2026-01-01Z"), 1200.5]],
      ["a", ["M8", 4]],
    ]);
  });

  test("a name that ends in .csv gives CSV, a file for each sheet", async () => {
    const sheets = ["In", "Out"].map((name) => ({ name, rows: [{ what: `@${name}`, amount: -1 }] }));
    const { artifacts } = await make({ fileName: "cash.csv", sheets });
    expect(artifacts.map(({ fileName }) => fileName)).toEqual(["cash - In.csv", "cash - Out.csv"]);
    expect(String(await server.admin.download(artifacts[1].id))).toBe('\ufeffwhat,amount\r\n"\'@Out",-1\r\n');
  });

  test("JSON with several lists asks which", async () => {
    const { id } = await server.admin.upload("two.json", '{"a":[{"x":1}],"b":[{"z":2}]}');
    await expect(make({ artifactId: id })).rejects.toThrow('"a", "b"');
  });

  test.each([{}, { rows: [["a"]], artifactId: "x" }, { rows: [["a"]], sheets: [{ rows: [["b"]] }] }])(
    "%j is refused",
    (input) => expect(make(input)).rejects.toMatchObject({ status: 400 }),
  );
});

describe("generate_chart", () => {
  const draw = (input) => server.admin.tool("generate_chart", { type: "line", ...input });

  test("draws a file by id as a picture that holds the values", async () => {
    const { id } = await server.admin.upload("sales.csv", csv);
    const result = await draw({ artifactId: id, title: "Sales", y: "sales" });
    const [artifact] = result.artifacts;
    expect(artifact).toMatchObject({ fileName: "Sales.png", contentType: "image/png", derivedFrom: [id] });
    expect(await sharp(await server.admin.download(artifact.id)).metadata()).toMatchObject({ width: 2160 });
    expect((await marksOf(result)).map(({ y }) => y)).toEqual([1200.5, 980.25]);
  });

  test("an unknown column is refused with those that exist", async () => {
    await expect(draw({ rows: [{ month: "May", sales: 1 }], y: ["profit"] })).rejects.toThrow(/month.*sales/);
  });

  test.skipIf(!hasSamples)("an Exodus history ends at the values that netCDF4 reads", async () => {
    const [[name, expected]] = samples("exodus/mug.e");
    const { id } = await server.admin.upload("mug.e", readFileSync(samplePath(name)));
    await expect(draw({ artifactId: id })).rejects.toThrow("`history`");
    const marks = await marksOf(await draw({ artifactId: id, history: { variables: ["diffused"] }, format: "svg" }));
    expect(marks).toHaveLength(2 * expected.timesteps);
    const last = marks.filter(({ x }) => x === expected.last_time).map(({ y }) => y);
    expect(last.sort()).toEqual(expected.last_step.nodal.diffused);
  });
});

test("a stranger gets 404 for a file's data and for a chart's", async () => {
  const { id: artifactId } = await server.admin.upload("sales.csv", csv);
  const { artifacts } = await server.admin.tool("generate_chart", { type: "bar", artifactId });
  const stranger = await server.admin.addUser();
  for (const attempt of [
    () => stranger.tool("generate_chart", { type: "bar", artifactId }),
    () => stranger.tool("generate_spreadsheet", { artifactId }),
    () => stranger.get(`/api/artifacts/${artifacts[0].id}/views/chart`),
  ]) {
    await expect(attempt()).rejects.toMatchObject({ status: 404 });
  }
});

test("a preview gives the chart, and saves nothing", async () => {
  const user = await server.admin.addUser();
  const rows = [
    ["Month", "Sales"],
    ["Jan", "1,200.5"],
    ["Feb", "950"],
  ];
  const { chart } = await user.post("/api/tools/generate_chart/preview", { type: "bar", rows });
  expect(chart.marks).toMatchObject([
    { x: "Jan", y: 1200.5 },
    { x: "Feb", y: 950 },
  ]);
  expect((await user.get("/api/artifacts")).artifacts).toEqual([]);
  await expect(user.post("/api/tools/generate_zip/preview", {})).rejects.toMatchObject({ status: 404 });
});
