import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import sharp from "sharp";
import { afterAll, expect, test } from "vitest";
import { readEmbeddedChart } from "./embedded-chart";
import { writeChart } from "./write-chart";

const folder = mkdtempSync(path.join(tmpdir(), "vitrine-chart-"));
afterAll(() => rmSync(folder, { recursive: true }));

async function draw(rows, options, format = "svg") {
  const file = path.join(folder, `${crypto.randomUUID()}.${format}`);
  const result = await writeChart({ source: { rows }, options, format, width: 640, height: 400, outputPath: file });
  return { ...result, file, svg: readFileSync(file, "utf8"), chart: await readEmbeddedChart({ path: file }) };
}

const rowsOf = (length, make) => Array.from({ length }, (_, index) => make(index));
const shapes = (svg, mark) =>
  new RegExp(`class="mark-${mark} role-mark[^>]*>(.*?)</g>`).exec(svg)?.[1].match(/<path/g)?.length;
const sales = [
  { quarter: "Q1", region: "North", revenue: 10, secret: "s3cret" },
  { quarter: "Q2", region: "North", revenue: 20, secret: "s3cret" },
  { quarter: "Q1", region: "South", revenue: 5, secret: "s3cret" },
  { quarter: "Q1", region: "South", revenue: 2, secret: "s3cret" },
];

test.each([
  ["line", "line", 1],
  ["area", "area", 1],
  ["scatter", "symbol", 12],
  ["bar", "rect", 12],
  ["histogram", "rect", 3],
  ["heatmap", "rect", 12],
])("a %s chart draws its marks", async (type, mark, count) => {
  const { svg } = await draw(
    rowsOf(12, (index) => ({ a: index, b: index % 3 })),
    { type, y: ["b"], title: "Twelve" },
  );
  expect(shapes(svg, mark)).toBe(count);
  expect(svg).toContain(">Twelve</text>");
  expect(svg).not.toContain("NaN");
});

test("bars are as tall as their sums, and the picture carries no column that it does not show", async () => {
  const { svg, chart, notes } = await draw(sales, { type: "bar", x: " Quarter", series: "REGION" });
  const heights = [...svg.matchAll(/<path d="M[\d.,]+h[\d.]+v([\d.]+)h-[\d.]+Z" fill/g)].map((match) =>
    Number(match[1]),
  );
  expect(heights.map((height) => Math.round((height / heights[0]) * 10))).toEqual([10, 20, 7]);
  expect(notes).toEqual(['Rows with the same "quarter" were added up.']);
  expect(JSON.stringify(chart)).not.toContain("s3cret");
});

test("a PNG has three dots to the pixel, and carries its chart", async () => {
  const { file, chart } = await draw(sales, { type: "bar", x: "region", aggregate: "count" }, "png");
  expect(await sharp(file).metadata()).toMatchObject({ format: "png", width: 1920, height: 1200 });
  expect(chart.marks.map(({ x, y }) => [x, y])).toEqual([
    ["North", 2],
    ["South", 2],
  ]);
});

test("a histogram counts every value, those on its edges too", async () => {
  const { chart } = await draw(
    rowsOf(11, (index) => index / 10),
    { type: "histogram", bins: 5 },
  );
  expect(chart.marks.map(({ x, y }) => [x, y])).toEqual([
    [0, 2],
    [0.2, 2],
    [0.4, 2],
    [0.6, 2],
    [0.8, 3],
  ]);
});

test.each(["line", "scatter"])("a %s of 100,000 points is thinned and keeps its one spike", async (type) => {
  const { chart, notes } = await draw(
    rowsOf(100_000, (index) => [index, index === 77_777 ? 9 : Math.sin(index)]),
    { type },
  );
  expect(chart.marks.length).toBeLessThanOrEqual(10_000);
  expect(chart.marks).toContainEqual(expect.objectContaining({ x: 77_777, y: 9 }));
  expect(notes[0]).toContain("100,000 points");
});

test("numbers and dates written as text are read, and gaps are reported", async () => {
  const { chart, notes } = await draw(
    [
      ["day", "a.b"],
      ["2026-01-02", "2.5"],
      ["2026-01-01", "1"],
      ["2026-01-03", null],
    ],
    { type: "line" },
  );
  expect(chart.marks.map(({ x, y }) => [x, y])).toEqual([
    [Date.UTC(2026, 0, 1), 1],
    [Date.UTC(2026, 0, 2), 2.5],
  ]);
  expect(notes).toEqual(["Left out 1 of the values, as empty or unreadable."]);
});

test("amounts written in several ways are all drawn, and a word is named", async () => {
  const amounts = ["1,200", 950, "N/A", "$2,000", "soon", 70, 80];
  const { chart, notes } = await draw([["deal", "value"], ...amounts.map((value, at) => [`D${at}`, value])], {
    type: "bar",
  });
  expect(chart.marks.map(({ y }) => y)).toEqual([1200, 950, 2000, 70, 80]);
  expect(notes.join()).toMatch(/"soon" is not a number.*Left out 2/);
});

test("a pie has a slice for each name with its share, and the smallest as one", async () => {
  const { svg, chart } = await draw(sales, { type: "pie", x: "region" });
  expect([shapes(svg, "arc"), chart.series]).toEqual([2, ["North", "South"]]);
  expect(svg).toMatch(/>81%<.*>19%</);
  const many = await draw(
    rowsOf(20, (index) => ({ name: `N${index}`, n: 20 - index })),
    { type: "pie" },
  );
  expect(many.chart.marks.at(-1)).toMatchObject({ x: "9 others", y: 45 });
  await expect(draw([{ name: "a", n: -1 }], { type: "pie" })).rejects.toThrow("below zero");
});

test("dates are grouped by month", async () => {
  const days = rowsOf(365, (index) => ({ day: new Date(Date.UTC(2025, 0, index + 1, 9)).toISOString(), n: 1 }));
  const { chart, svg } = await draw(days, { type: "bar", groupDates: "month" });
  expect(chart.marks.map(({ y }) => y)).toEqual([31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]);
  expect(svg).toContain(">Jan 2025<");
});

test.each(["bar", "line", "pie", "heatmap"])("a %s chart takes the names that every object has", async (type) => {
  for (const name of ["constructor", "if", "__proto__"]) {
    const rows = [
      [name, "valueOf", "n"],
      [name, name, 1],
      ["b", "hasOwnProperty", 2],
    ];
    const y = [type === "heatmap" ? "valueOf" : "n"];
    const { svg } = await draw(rows, {
      type,
      title: name,
      x: name,
      y,
      yLabel: name,
      series: type === "pie" ? undefined : "valueOf",
    });
    expect(svg.split(`>${name}</text>`).length).toBeGreaterThan(3);
    expect(svg).not.toMatch(/NaN|native code/);
  }
});

test("labels stay text", async () => {
  const label = `"'\\</text><script>`;
  const { svg, file } = await draw(
    [
      { [label]: label, n: 1 },
      { [label]: "constructor\u0001", n: 2 },
    ],
    { type: "bar", title: label, series: label, x: label },
  );
  expect(svg).not.toContain("<script");
  expect(shapes(svg, "rect")).toBe(2);
  expect((await sharp(file).metadata()).width).toBe(640);
});

test.each([
  ['The columns are "quarter", "region"', sales, { type: "line", x: "month" }],
  ['Those that do: "revenue"', sales, { type: "line", y: ["region"] }],
  [
    "13 series; the limit is 12",
    rowsOf(13, (index) => [1, 2, index]),
    { type: "line", y: ["Column 2"], series: "Column 3" },
  ],
  ["the limit is 200", rowsOf(201, (index) => [index, 1]), { type: "bar" }],
  ["no rows", [], { type: "bar" }],
])("a refusal says %s", async (message, rows, options) => {
  await expect(draw(rows, options)).rejects.toThrow(message);
});
