import { readFileSync } from "node:fs";
import path from "node:path";
import { makeZip, rowsXml, workbookParts } from "../test/support/make-office.ts";
import { hasSamples, samplePath, samples } from "../test/support/samples.ts";
import { attach, expect, expectAccessible, openChat, say, screenshots, test } from "./support/index.ts";
import { openFile } from "./support/open-file.ts";

/** Row 1 is the header. */
const cellsOfRow = (page, row) => page.locator(`tr[aria-rowindex="${row}"] td`);

test("a table of a million rows scrolls, sorts, filters and plots", async ({ page, user }) => {
  test.slow();
  const rowOf = (id) => [`${id}`, `Pier ${id % 50}`, `${((id * 7919) % 1_000_003) / 10}`];
  const rows = Array.from({ length: 1_000_000 }, (_, at) => rowOf(at + 1));
  const { viewer } = await openFile(page, user, "gauges.csv", `id,site,load\n${rows.join("\n")}`);
  await expect(viewer.getByText("1,000,000 rows")).toBeVisible({ timeout: 45_000 });
  await expect(cellsOfRow(page, 2)).toHaveText(rowOf(1));

  const grid = page.getByRole("grid");
  await grid.locator("..").evaluate((box) => box.scrollTo({ top: box.scrollHeight }));
  await expect(cellsOfRow(page, 1_000_001)).toHaveText(rowOf(1_000_000));
  await expect(cellsOfRow(page, 1_000_001).first()).toBeInViewport({ ratio: 0.9 });
  expect(await grid.locator("tr").count()).toBeLessThan(80);
  await grid.press("Control+Home");
  await grid.press("ArrowRight");
  await expect(page.getByLabel("Cell value")).toHaveValue("Pier 1");

  const heaviest = (some) => some.reduce((best, row) => (Number(row[2]) > Number(best[2]) ? row : best));
  await grid.getByRole("button", { name: "load" }).dblclick();
  await expect(cellsOfRow(page, 2)).toHaveText(heaviest(rows));

  const matching = rows.filter(([id, site]) => site === "Pier 7" && Number(id) <= 5000);
  await page.getByRole("button", { name: "Filter columns" }).click();
  await page.getByLabel("Filter site").fill("= pier 7");
  await page.getByLabel("Filter id").fill("<= 5000");
  await expect(viewer.getByText("100 of 1,000,000 rows")).toBeVisible();
  await expect(cellsOfRow(page, 2)).toHaveText(heaviest(matching));

  await page.getByRole("button", { name: "Plot", exact: true }).click();
  await expect(page.getByLabel("load against id")).toBeVisible();
  await expectAccessible(page);
  await screenshots(page, "table-million");
});

test("a workbook shows each sheet, with its statistics and a message for a bad filter", async ({ page, user }) => {
  const spans = [["Survey of March"], [], ["span", "length"], ["north", 12.5], ["south", 30], ["Total", 42.5]];
  const workbook = await makeZip(
    workbookParts({ Cover: "", Spans: rowsXml(spans), Crew: rowsXml([["name"], ["Ada"]]) }),
  );
  const { viewer } = await openFile(page, user, "bridge.xlsx", workbook);
  await expect(cellsOfRow(page, 2)).toHaveText(["north", "12.5"]);
  await page.getByRole("button", { name: "Statistics" }).click();
  await expect(viewer).toContainText(/left out of the statistics.*Survey of March.*Mean21\.25/);

  await page.getByRole("button", { name: "Filter columns" }).click();
  await page.getByLabel("Filter length").fill("> long");
  await expect(viewer.getByRole("alert")).toContainText("compared with a number");
  await page.getByLabel("Filter length").fill("");
  await page.getByLabel("Search rows").fill("sou");
  await expect(cellsOfRow(page, 2)).toHaveText(["south", "30"]);
  await expectAccessible(page);
  await page.emulateMedia({ colorScheme: "dark" });
  await expectAccessible(page);
  await screenshots(page, "table-workbook", ["light", "phone"]);

  await page.getByRole("tab", { name: "Crew" }).click();
  await expect(cellsOfRow(page, 2)).toHaveText(["Ada"]);
  await page.getByRole("tab", { name: "Cover" }).click();
  await expect(viewer).toContainText("This sheet is empty");
});

test("the model answers from an attached table through inspect_artifact", async ({ page, model }) => {
  const rows = Array.from({ length: 5000 }, (_, at) => `P${at};${at % 2 ? "steel" : "oak"};${(at * 37) % 4999},5`);
  const buffer = Buffer.from(`Parts list;;\r\n\r\npart;material;mass\r\n${rows.join("\r\n")}\r\n`);
  // The script knows neither the id nor the answer: it takes both from what it is sent.
  model.script("heaviest steel part", [
    ({ messages }) => {
      const [artifactId] = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/.exec(JSON.stringify(messages.at(-1)));
      const selectors = { filter: { material: "= steel" }, sortBy: "mass", descending: true, limit: 1 };
      return { tool: "inspect_artifact", input: { artifactId, ...selectors } };
    },
    ({ messages }) => {
      const { rows, matchingRows } = JSON.parse(messages.at(-1).content);
      return `Of ${matchingRows} steel parts, ${rows[0][0]} is the heaviest, at ${rows[0][2]}.`;
    },
  ]);
  await openChat(page);
  await attach(page, { name: "parts.csv", mimeType: "text/csv", buffer });
  const reply = await say(page, "Which is the heaviest steel part?");
  await expect(reply).toContainText("Of 2500 steel parts, P3783 is the heaviest, at 4998.5.");
  await screenshots(page, "table-chat");
});

test("a damaged table shows its cause and the download", async ({ page, user }) => {
  const { viewer } = await openFile(page, user, "loads.xlsx", "a,b\n1,2");
  await expect(viewer.getByRole("alert")).toContainText("not a readable Excel workbook");
  await expect(viewer.getByRole("link", { name: /Download/ })).toBeVisible();
});

test("every table among the samples opens and scrolls to its last row", async ({ page, user }) => {
  test.skip(!hasSamples, "The samples are not here.");
  for (const [name, expected] of samples("office/").filter(([, { format }]) => format !== "docx")) {
    await openFile(page, user, path.basename(name), readFileSync(samplePath(name)));
    const grid = page.getByRole("grid");
    await expect(cellsOfRow(page, 3).first()).not.toBeEmpty();
    await screenshots(page, `table-${path.parse(name).name}`, ["light"]);
    await grid.press("Control+ArrowDown");
    await expect(grid.getByRole("rowheader").last()).toHaveText(`${expected.rows ?? expected.sheets[0].rows}`);
    await expect(grid.locator("tr").last()).toHaveAttribute("aria-busy", "false");
  }
});

const fixture = (name) => readFileSync(path.join(import.meta.dirname, "../test/fixtures/tables", name));

test("a file in another encoding is put right in two clicks, which are kept, and is then grouped", async ({
  page,
  user,
}) => {
  const csv = "Stück;Tag;Preis\nTür;01/02/2025;1.200,50\nTär;03/02/2025;10,00\nTür;02/03/2025;99,50\n";
  const { viewer } = await openFile(page, user, "preise.csv", Buffer.from(csv, "latin1"));
  await expect(viewer.getByRole("note").first()).toContainText("another encoding");
  await expect(cellsOfRow(page, 2).first()).toHaveText("T\ufffdr");
  await expectAccessible(page);
  await screenshots(page, "table-encoding", ["light", "phone"]);
  await viewer.getByRole("button", { name: /Stück Tür Tär\s*Western European$/ }).click();
  await expect(cellsOfRow(page, 2).first()).toHaveText("Tür");
  const kept = page.waitForResponse((response) => response.request().postData()?.includes("dmy"));
  await viewer.getByRole("button", { name: "1 February 2025" }).click();
  await kept;

  await page.reload();
  await page.getByRole("button", { name: "Group and query" }).click();
  const result = page.getByRole("region", { name: "Query result" });
  await expect(result.locator("td")).toHaveText(["Tär", "1", "10", "Tür", "2", "1300"]);
  await page.getByLabel("Group by").selectOption("Tag, by month");
  await expect(result.locator("td")).toHaveText(["2025-02", "2", "1210.5", "2025-03", "1", "99.5"]);
  await expectAccessible(page);
  await screenshots(page, "table-group");
  await page.getByLabel("SQL", { exact: true }).fill("SELECT max(Pries) FROM data");
  await page.keyboard.press("Control+Enter");
  await expect(viewer.getByRole("alert")).toContainText('"Preis" DOUBLE');
});

test("a query's result shows in the chat, and is charted and saved without the model", async ({ page, model }) => {
  const sql = "SELECT site, sum(mass) AS mass FROM parts GROUP BY site ORDER BY site";
  model.script("mass by site", [
    ({ messages }) => {
      const [artifactId] = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/.exec(JSON.stringify(messages.at(-1)));
      return { tool: "query_data", input: { sql, sources: [{ artifactId, as: "parts" }] } };
    },
    "North has the most.",
  ]);
  await openChat(page);
  for (const name of ["merged-rows.xlsx", "percent.xlsx", "hidden-row.xlsx", "cp932.csv"]) {
    await attach(page, { name, mimeType: "application/octet-stream", buffer: fixture(name) });
  }
  const card = (await say(page, "What is the mass by site?")).getByRole("region", { name: "Query", exact: true });
  await expect(card).toContainText(sql);
  await expect(card.locator("td")).toHaveText(["North", "60", "South", "12"]);
  await expectAccessible(page);
  await screenshots(page, "query-card");
  const queried = page.getByRole("region", { name: "Query", exact: true }).first();
  await queried.getByRole("button", { name: "Chart" }).click();
  await expect(page.getByRole("img", { name: "mass by site" })).toBeVisible();
  await queried.getByRole("button", { name: "Save as XLSX" }).click();
  await expect(page.getByText("2 rows saved")).toBeVisible();

  await page.getByText("percent.xlsx").first().scrollIntoViewIfNeeded();
  await expect(page.getByRole("cell", { name: "4.5%" })).toBeVisible();
  await screenshots(page, "table-previews", ["light"]);
  await page.getByText("cp932.csv").first().scrollIntoViewIfNeeded();
  await page.getByRole("button", { name: /Japanese$/ }).waitFor();
  await screenshots(page, "table-preview-encoding", ["light"]);
  await page.getByRole("button", { name: /Japanese$/ }).click();
  await expect(page.getByRole("cell", { name: "ポンプ" })).toBeVisible();
});
