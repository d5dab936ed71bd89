import readXlsx from "read-excel-file/node";
import { zipEntry } from "../test/support/documents.ts";
import { makeZip, rowsXml, workbookParts } from "../test/support/make-office.ts";
import { attach, card, download, openChat, say } from "./support/chat.ts";
import { screenshots } from "./support/pages.ts";
import { expect, test } from "./support/test.ts";

const workbook = async (name, rows) => ({
  name,
  mimeType: "application/octet-stream",
  buffer: await makeZip(workbookParts({ Sheet1: rowsXml(rows) })),
});

test("two workbooks are joined and charted, and become a workbook with formulas and a deck", async ({
  page,
  user,
  model,
}, testInfo) => {
  test.slow();
  const idOf = async (name) =>
    (await user.get("/api/artifacts")).artifacts.find(({ fileName }) => fileName === name).id;
  const joined = async () => ({
    sql: "SELECT region, sum(amount) AS revenue FROM orders JOIN customers USING (customer) GROUP BY ALL ORDER BY 1",
    sources: [
      { artifactId: await idOf("orders.xlsx"), as: "orders" },
      { artifactId: await idOf("customers.xlsx"), as: "customers" },
    ],
  });
  const summary = [
    ["figure", "value"],
    ["Total", { formula: "SUM(Regions!B2:B3)" }],
  ];
  model.script("board meeting", [
    async () => ({ tool: "query_data", input: await joined() }),
    async () => ({ tool: "generate_chart", input: { type: "bar", title: "Revenue", ...(await joined()) } }),
    async () => ({
      tool: "generate_spreadsheet",
      input: {
        fileName: "revenue",
        sheets: [
          { name: "Regions", ...(await joined()) },
          { name: "Summary", rows: summary },
        ],
      },
    }),
    async () => ({
      tool: "generate_document",
      input: {
        title: "Board",
        format: "pptx",
        body: `## Revenue\n- North leads\n- South grows\n\n![By region](artifact:${await idOf("Revenue.png")})\n\nNotes: Thank the team.`,
      },
    }),
    "The deck is ready.",
  ]);

  await openChat(page);
  const orders = [
    ["Orders of 2026"],
    ["customer", "amount"],
    ["Ada", 120],
    ["Bo", 45.5],
    ["Cy", 300],
    ["Ada", 80],
    ["Total", 545.5],
  ];
  await attach(
    page,
    await workbook("orders.xlsx", orders),
    await workbook("customers.xlsx", [
      ["customer", "region"],
      ["Ada", "North"],
      ["Bo", "South"],
      ["Cy", "North"],
    ]),
  );
  const reply = await say(page, "Prepare the board meeting", { timeout: 120_000 });
  await expect(reply.getByRole("region", { name: "Query", exact: true }).first().locator("td")).toHaveText([
    "North",
    "500",
    "South",
    "45.5",
  ]);

  const saved = async (name) => download(page, card(page, name).getByRole("link", { name: /^Download/ }));
  const sheets = await saved("revenue.xlsx");
  expect((await readXlsx(sheets.path)).map(({ data }) => data.at(-1))).toEqual([
    ["South", 45.5],
    ["Total", 545.5],
  ]);
  expect(zipEntry(sheets.path, "xl/worksheets/sheet2.xml")).toContain("SUM(Regions!B2:B3)</f>");
  const deck = await saved("Board.pptx");
  expect(zipEntry(deck.path, "ppt/slides/slide2.xml")).toMatch(/North leads.*<p:pic>/s);
  expect(zipEntry(deck.path, "ppt/notesSlides/notesSlide2.xml")).toContain("Thank the team.");
  await testInfo.attach("deck", { path: deck.path });
  await screenshots(page, "workbooks-to-deck");
});
