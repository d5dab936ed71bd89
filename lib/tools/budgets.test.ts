import { expect, test } from "vitest";
import { estimateTokens } from "@/lib/chat/prompt/estimate-tokens";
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
