import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { agreements } from "@/test/support/contract-questions";
import { makePdf } from "@/test/support/make-pdf";
import { startEmbeddingServer, withoutEmbeddingServer } from "@/test/support/model-servers";
import { addPerson } from "@/test/support/people";
import { useTestServer } from "@/test/support/test-server";
import { queueEmbedding } from "./embed-passages";

const clauses = Object.entries(agreements).flatMap(([fileName, pages]) =>
  pages.map(([, ownWords, otherWords], index) => ({ fileName, page: index + 1, ownWords, otherWords })),
);

describe.skipIf(withoutEmbeddingServer)("with all-MiniLM-L6-v2 on Ollama", () => {
  const server = useTestServer();
  let ollama;
  beforeAll(async () => {
    ollama = await startEmbeddingServer();
  });
  afterAll(() => ollama?.stop());

  test("questions in other words find their clause, and those in its own words still do", async () => {
    const ada = await addPerson(server);
    const search = (query) => ada.tool("search_artifacts", { query, limit: 3 });
    async function recall() {
      const counts = { ownWords: { first: 0, firstThree: 0 }, otherWords: { first: 0, firstThree: 0 } };
      for (const clause of clauses) {
        for (const [kind, count] of Object.entries(counts)) {
          const { passages } = await search(clause[kind]);
          const place = passages.findIndex(
            ({ fileName, page }) => fileName === clause.fileName && page === clause.page,
          );
          count.first += Number(place === 0);
          count.firstThree += Number(place >= 0);
        }
      }
      return counts;
    }
    for (const [name, pages] of Object.entries(agreements)) {
      await ada.upload(name, makePdf(pages.map(([text]) => text.match(/.{1,60}(?: |$)/g))));
    }
    const untilReady = () =>
      vi.waitUntil(async () => !(await search("rent")).notes, { timeout: 120_000, interval: 500 });
    await untilReady();
    const byWords = await recall();

    const model = { provider: "openai-compatible", baseUrl: `${ollama.url}/v1`, model: "minilm", label: "MiniLM" };
    await server.admin.post("/api/admin/models", { ...model, capabilities: ["embedding"] });
    await queueEmbedding(server.services);
    await untilReady();
    const fused = await recall();
    process.stdout.write(`Recall of ${clauses.length}: ${JSON.stringify({ byWords, fused })}\n`);

    expect(fused.ownWords.firstThree).toBe(clauses.length);
    expect(fused.otherWords.firstThree).toBeGreaterThanOrEqual(clauses.length * 0.8);
    expect(byWords.otherWords.firstThree).toBeLessThan(clauses.length * 0.5);
    // The model itself puts this clause fourth, behind three others about money.
    const { passages } = await ada.tool("search_artifacts", { query: "early cancellation charge", limit: 5 });
    expect(passages.map(({ text }) => text).join()).toContain("termination fee");
  });
});
