import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { agreements } from "@/test/support/contract-questions";
import { handbooks } from "@/test/support/handbook-questions";
import { makePdf } from "@/test/support/make-pdf";
import { startEmbeddingServer, withoutEmbeddingServer } from "@/test/support/model-servers";
import { addPerson } from "@/test/support/people";
import { useTestServer } from "@/test/support/test-server";
import { queueEmbedding } from "./embed-passages";

const questionsOf = (files, column) =>
  Object.entries(files).flatMap(([fileName, pages]) =>
    pages.map((row, index) => ({ fileName, page: index + 1, query: row[column] })),
  );

describe.skipIf(withoutEmbeddingServer)("with real embedding models on Ollama", () => {
  const server = useTestServer();
  let ollama;
  let sets;
  let byWords;
  let modelId;

  /** Each question's place among the first ten passages, from 1. */
  async function placesOf({ person, questions }) {
    const places = [];
    for (const { fileName, page, query } of questions) {
      const { passages } = await person.tool("search_artifacts", { query, limit: 10 });
      places.push(passages.findIndex((found) => found.fileName === fileName && found.page === page) + 1 || Infinity);
    }
    return places;
  }

  async function recallWith(model) {
    if (modelId) await server.admin.delete(`/api/admin/models/${modelId}`);
    if (model) {
      const account = { provider: "openai-compatible", baseUrl: `${ollama.url}/v1`, model, label: model };
      modelId = (await server.admin.post("/api/admin/models", { ...account, capabilities: ["embedding"] })).id;
      await queueEmbedding(server.services);
    }
    const recall = {};
    for (const [name, set] of Object.entries(sets)) {
      const isReady = async () => !(await set.person.tool("search_artifacts", { query: "rent" })).notes;
      await vi.waitUntil(isReady, { timeout: 120_000, interval: 500 });
      const places = await placesOf(set);
      const within = (last) => places.filter((place) => place <= last).length;
      recall[name] = { first: within(1), firstThree: within(3) };
      if (name === "otherWords") recall.earlyCancellationCharge = places[0];
    }
    process.stdout.write(`Recall of 30 with ${model ?? "words alone"}: ${JSON.stringify(recall)}\n`);
    return recall;
  }

  beforeAll(async () => {
    ollama = await startEmbeddingServer();
    const [ada, bob] = [await addPerson(server), await addPerson(server)];
    const upload = async (person, files) => {
      for (const [name, pages] of Object.entries(files))
        await person.upload(name, makePdf(pages.map(([text]) => text.match(/.{1,55}(?: |$)/g))));
    };
    await upload(ada, agreements);
    await upload(bob, { ...agreements, ...handbooks });
    sets = {
      ownWords: { person: ada, questions: questionsOf(agreements, 1) },
      otherWords: { person: ada, questions: questionsOf(agreements, 2) },
      untuned: { person: bob, questions: questionsOf(handbooks, 1) },
    };
    byWords = await recallWith();
  }, 120_000);
  afterAll(() => ollama?.stop());

  function expectGain({ ownWords, otherWords, untuned }) {
    expect(ownWords.firstThree).toBe(30);
    expect(otherWords.firstThree).toBeGreaterThanOrEqual(24);
    expect(byWords.otherWords.firstThree).toBeLessThan(15);
    expect(untuned.firstThree).toBeGreaterThan(byWords.untuned.firstThree);
  }

  test("all-MiniLM-L6-v2 finds clauses by other words, and still by their own", async () => {
    const recall = await recallWith("all-minilm");
    expectGain(recall);
    // This model's own vectors put three other clauses about money nearer.
    expect(recall.earlyCancellationCharge).toBeLessThanOrEqual(4);
  });

  test('e5-small-v2 does too, and puts the termination fee first for "early cancellation charge"', async () => {
    const recall = await recallWith("e5-small-v2");
    expectGain(recall);
    expect(recall.earlyCancellationCharge).toBe(1);
  });
});
