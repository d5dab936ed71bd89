import { json, text } from "node:stream/consumers";
import { afterAll, expect, it } from "vitest";
import { startHttpServer } from "@/test/support/http-server";
import { useTestServer } from "@/test/support/test-server";
import { requestEmbeddings } from "./request-embeddings";
import { requestTranscript } from "./request-transcript";

let form;
const provider = await startHttpServer(async (req, res) => {
  const send = (body) => res.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(body));
  if (req.url === "/v1/embeddings") {
    const { input } = await json(req);
    return send({ data: input.map((item) => ({ embedding: [item.length, 1] })), usage: { prompt_tokens: 7 } });
  }
  if (req.url !== "/v1/audio/transcriptions") return res.writeHead(404).end();
  form = await text(req);
  const segment = { id: 0, seek: 0, start: 0.5, end: 2, text: "Hello.", tokens: [], temperature: 0 };
  const scores = { avg_logprob: 0, compression_ratio: 1, no_speech_prob: 0 };
  send({ text: "Hello.", language: "english", duration: 2, segments: [{ ...segment, ...scores }] });
});
afterAll(() => provider.close());
const server = useTestServer({
  OPENAI_BASE_URL: `${provider.url}/v1`,
  Models__Embedding: "minilm",
  Models__Transcription: "faster-whisper",
});

it("gives a vector for each text, and names their model", async () => {
  expect(await requestEmbeddings(server.services, { texts: ["a", "bcd"], purpose: "document" })).toEqual({
    model: "minilm",
    vectors: [
      [1, 1],
      [3, 1],
    ],
  });
});

it("transcribes with times", async () => {
  const { id: userId } = await server.admin.get("/api/me");
  const audio = Buffer.from("RIFF\0\0\0\0WAVEfmt ");
  expect(await requestTranscript(server.services, { userId, audio, signal: new AbortController().signal })).toEqual({
    text: "Hello.",
    segments: [{ text: "Hello.", startSecond: 0.5, endSecond: 2 }],
    language: "en",
    durationSeconds: 2,
  });
  expect(form).toContain("verbose_json");
});
