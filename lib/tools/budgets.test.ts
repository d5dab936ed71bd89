import { expect, test } from "vitest";
import { estimateTokens } from "@/lib/chat/prompt/estimate-tokens";
import { documentParts, makeZip, paragraph } from "@/test/support/make-office";
import { orderFiles, revenueBy } from "@/test/support/make-orders";
import { useTestServer } from "@/test/support/test-server";

const server = useTestServer();
const JOINED = "FROM orders JOIN customers ON customer_id = id GROUP BY ALL";

/** As a model would: a look at each file, then one query. */
async function answer(sql) {
  const results = [];
  const sources = [];
  for (const [fileName, content] of Object.entries(orderFiles())) {
    const { id: artifactId } = await server.admin.upload(fileName, content);
    results.push(await server.admin.tool("inspect_artifact", { artifactId }));
    sources.push({ artifactId, as: fileName.replace(".csv", "") });
  }
  results.push(await server.admin.tool("query_data", { sql, sources }));
  return { rows: results.at(-1).rows, tokens: estimateTokens(JSON.stringify(results)) };
}

test("revenue by region and month over 50,000 orders takes three calls and under 5,000 tokens", async () => {
  const { rows, tokens } = await answer(
    `SELECT region || ' ' || strftime(date, '%Y-%m'), round(sum(quantity * unit_price), 2) ${JOINED} ORDER BY 2 DESC`,
  );
  expect(rows).toEqual(revenueBy(({ customer, day }) => `${customer.region} ${day.slice(0, 7)}`));
  expect(tokens).toBeLessThan(5000);
});

test("so do the top ten customers", async () => {
  const { rows, tokens } = await answer(
    `SELECT name, round(sum(quantity * unit_price), 2) ${JOINED} ORDER BY 2 DESC LIMIT 10`,
  );
  expect(rows).toEqual(revenueBy(({ customer }) => customer.name).slice(0, 10));
  expect(tokens).toBeLessThan(5000);
});

/** Makes each call with the result of the one before, and gives the last result and the tokens of all. */
async function follow(artifactId, ...calls) {
  const results = [];
  for (const call of calls) {
    const [name, input] = call(results.at(-1));
    results.push(await server.admin.tool(name, { artifactId, ...input }));
  }
  return { last: results.at(-1), tokens: estimateTokens(JSON.stringify(results)) };
}

test("so does one changed paragraph in a Word file of 40 pages", async () => {
  const clauses = Array.from({ length: 600 }, (_, index) =>
    index === 411 ? "Invoices are due within thirty days." : `Party ${index} keeps its records in order. `.repeat(5),
  );
  const { id } = await server.admin.upload("a.docx", await makeZip(documentParts(clauses.map(paragraph).join(""))));
  const { last, tokens } = await follow(
    id,
    () => ["inspect_artifact", { search: "Invoices are due" }],
    () => ["edit_artifact", { edits: [{ find: "thirty days", replace: "sixty days" }] }],
  );
  expect(last).toMatchObject({ changed: 1, artifacts: [{ version: 2 }] });
  expect(tokens).toBeLessThan(5000);
});

test("and a file inside a ZIP of 300", async () => {
  const logs = Array.from({ length: 299 }, (_, index) => [`logs/valve-${index}.txt`, "Closed."]);
  const entries = { ...Object.fromEntries(logs), "logs/pump.txt": "The pump ran for 7342 hours." };
  const { id } = await server.admin.upload("site.zip", await makeZip(entries));
  const { last, tokens } = await follow(
    id,
    () => ["inspect_artifact", { search: "pump" }],
    ({ entries }) => ["extract_archive", { paths: [entries[0].name] }],
    ({ artifacts }) => ["inspect_artifact", { artifactId: artifacts[0].id }],
  );
  expect(last.text).toContain("7342 hours");
  expect(tokens).toBeLessThan(5000);
});
