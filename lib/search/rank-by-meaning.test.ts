import { json } from "node:stream/consumers";
import { afterAll, expect, test } from "vitest";
import { startHttpServer } from "@/test/support/http-server";
import { addPerson } from "@/test/support/people";
import { useTestServer } from "@/test/support/test-server";

let isDown = false;
// A stand-in with a dimension a subject. The slow test uses a real model.
const subjects = [/fee|charge/, /dog|pet/, /roof/];
const provider = await startHttpServer(async (req, res) => {
  if (isDown || req.url !== "/v1/embeddings") return res.writeHead(404).end();
  const data = (await json(req)).input.map((text) => ({
    embedding: subjects.map((subject) => Number(subject.test(text))),
  }));
  res.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify({ data, usage: { prompt_tokens: 1 } }));
});
afterAll(() => provider.close());
const server = useTestServer({ OPENAI_BASE_URL: `${provider.url}/v1`, Models__Embedding: "subjects" });

test("meaning finds only the caller's files, leaves quotes exact, and gives way to words when its model is down", async () => {
  const [ada, bob] = [await addPerson(server), await addPerson(server)];
  await bob.upload("bob.txt", "Another fee.");
  await ada.upload("fee.txt", "The termination fee is high.");
  await ada.upload("dog.txt", "No dogs.");
  const search = async (person, query) => {
    const { passages, notes } = await person.tool("search_artifacts", { query });
    return { names: passages.map(({ fileName }) => fileName), notes };
  };
  await expect.poll(() => search(bob, "charge"), { timeout: 60_000 }).toEqual({ names: ["bob.txt"] });
  await expect.poll(() => search(ada, "charge"), { timeout: 60_000 }).toEqual({ names: ["fee.txt"] });
  expect(await search(ada, '"cancellation charge"')).toEqual({ names: [] });
  isDown = true;
  expect(await search(ada, "dogs")).toEqual({ names: ["dog.txt"], notes: [expect.stringMatching(/only words/)] });
});
