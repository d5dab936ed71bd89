import { afterAll, describe, expect, test } from "vitest";
import { settled } from "@/test/support/channels/sender";
import { beginChat } from "@/test/support/chat";
import { startHttpServer } from "@/test/support/http-server";
import { makeZip } from "@/test/support/make-office";
import { useTestServer } from "@/test/support/test-server";
import { useScriptedModel } from "@/test/support/use-scripted-model";
import { addressesIn } from "./fetch-url";

const requested = [];
const site = await startHttpServer((request, response) => {
  requested.push(request.url);
  response.setHeader("content-type", "text/html").end("<h1>Prices</h1>");
});
afterAll(site.close);
const model = useScriptedModel();
const server = useTestServer(() => ({ ...model.env, Artifacts__AllowedPrivateHosts: site.host }));
const contentsOf = async ({ artifacts }) =>
  Object.fromEntries(
    await Promise.all(artifacts.map(async ({ id, fileName }) => [fileName, String(await server.admin.download(id))])),
  );

describe("edit_artifact", () => {
  const edit = async (name, bytes, edits) =>
    server.admin.tool("edit_artifact", { artifactId: (await server.admin.upload(name, bytes)).id, edits });

  test("makes the next version, keeps line endings and a byte order mark, and shows the change", async () => {
    const result = await edit("notes.md", "\ufeffOne\r\nPay $5.\r\nEnd\r\n", [
      { find: "$5.\nEnd", replace: "$& 6.\nStop" },
    ]);
    expect(await contentsOf(result)).toEqual({ "notes.md": "\ufeffOne\r\nPay $& 6.\r\nStop\r\n" });
    expect(result).toMatchObject({ changed: 1, changes: [{ after: "Pay $& 6.\nStop" }], artifacts: [{ version: 2 }] });
  });

  test("changes nothing when a later edit fails", async () => {
    const { id } = await server.admin.upload("a.txt", "a a b");
    const edits = [
      { find: "b", replace: "c" },
      { find: "a", replace: "d" },
    ];
    await expect(server.admin.tool("edit_artifact", { artifactId: id, edits })).rejects.toMatchObject({
      status: 400,
      message: expect.stringMatching(/edit 2 is in 2 places/),
    });
    expect((await server.admin.get(`/api/artifacts/${id}/versions`)).versions).toHaveLength(1);
  });

  test("refuses other formats, and text that would lose characters", async () => {
    const edits = [{ find: "r", replace: "s" }];
    await expect(edit("a.pdf", "%PDF r", edits)).rejects.toThrow(/Only text and DOCX/);
    await expect(edit("a.txt", Buffer.from("Tür", "latin1"), edits)).rejects.toThrow(/another encoding/);
    expect(await contentsOf(await edit("a.txt", Buffer.from("\ufeffTür", "utf16le"), edits))).toEqual({
      "a.txt": "\ufeffTüs",
    });
  });
});

describe("extract_archive", () => {
  const extract = async (zip, paths) =>
    server.admin.tool("extract_archive", { artifactId: (await server.admin.upload("a.zip", await zip)).id, paths });
  const files = { "2024/Q1.csv": "a", "2025/Q1.csv": "b", "docs/read me.txt": "c", "__MACOSX/docs/._read me.txt": "x" };

  test.each([
    [undefined, { "2024 - Q1.csv": "a", "2025 - Q1.csv": "b", "read me.txt": "c" }],
    [["2025/"], { "Q1.csv": "b" }],
    [["READ ME.txt"], { "read me.txt": "c" }],
    [["*.txt", "docs\\read me.txt"], { "read me.txt": "c" }],
  ])("with the paths %j gives %j", async (paths, expected) => {
    expect(await contentsOf(await extract(makeZip(files), paths))).toEqual(expected);
  });

  test("refuses an unknown path, too many files, a bomb and damaged bytes", async () => {
    await expect(extract(makeZip(files), ["Q2.csv"])).rejects.toThrow(/no "Q2.csv". It holds 2024\/Q1.csv/);
    await expect(
      extract(makeZip(Object.fromEntries(Array.from({ length: 501 }, (_, n) => [`${n}.txt`, "a"])))),
    ).rejects.toThrow(/limit is 500/);
    await expect(extract(makeZip({ zeros: Buffer.alloc(20 * 2 ** 20) }))).rejects.toThrow(/250 times/);
    const damaged = Buffer.from(await makeZip({ "a.txt": "correct" }, { compress: false }));
    damaged.write("mangled", damaged.indexOf("correct"));
    await expect(extract(damaged)).rejects.toThrow(/damaged/);
  });
});

describe("fetch_url", () => {
  test.each([
    ["See https://a.example/x.", "https://a.example/x", true],
    ["([it](https://a.example/x?y=1#top))", "https://a.example/x?y=1", true],
    ["https://a.example/Span_(bridge), please", "https://a.example/Span_(bridge)", true],
    ["read A.example/x", "https://a.example/x", true],
    ["https://a.example/x", "https://a.example/x?secret", false],
    ["https://a.example/secret", "https://a.example/sec", false],
    ["https://a.example", "https://secret.a.example/", false],
  ])("in %j, the person wrote %s: %s", (text, address, expected) => {
    expect(addressesIn(text).has(address)).toBe(expected);
  });

  test("the model fetches what the person wrote, and any other address waits for them", async () => {
    const chat = await beginChat(server.admin);
    const fetching = (url) => ({ tool: "fetch_url", input: { url } });
    model.script("Read", [fetching(`${site.url}/prices`), fetching(`${site.url}/prices?about=them`), "Done."]);
    const { artifacts } = await chat.say(`Read ${site.url}/prices.`);
    expect(artifacts).toMatchObject([{ fileName: "prices.html", origin: "external" }]);
    expect(requested).toEqual(["/prices"]);

    const { action } = (await chat.messages()).at(-1).parts.findLast((part) => part.output).output;
    expect(action.status).toBe("awaiting_approval");
    await server.admin.post(`/api/actions/${action.id}/approve`);
    expect((await settled(server.admin, action)).status).toBe("done");
    expect(requested).toEqual(["/prices", "/prices?about=them"]);
  });

  test("keeps to the address rules", async () => {
    await expect(server.admin.tool("fetch_url", { url: `${server.url}/api/health` })).rejects.toThrow(
      /private network/,
    );
    await expect(server.admin.tool("fetch_url", { url: "file:///notes.txt" })).rejects.toMatchObject({ status: 400 });
  });
});

test("transcribe_audio is offered with its model, and saves the words with their times", async () => {
  const { admin } = server;
  const artifactId = (await admin.upload("call.mp3", "ID3 a recording")).id;
  await expect(admin.tool("transcribe_audio", { artifactId })).rejects.toThrow(/capability "transcription"/);
  await admin.post("/api/admin/models", {
    provider: "openai-compatible",
    model: "whisper-1",
    baseUrl: model.env.OPENAI_BASE_URL,
    capabilities: ["transcription"],
  });
  const segments = [
    { id: 0, text: " Hello.", start: 0, end: 1 },
    { id: 1, text: " Bye.", start: 3725.4, end: 3726 },
  ];
  model.mock.onTranscription({
    transcription: {
      text: "Hello. Bye.",
      segments: segments.map((segment) => ({
        ...segment,
        seek: 0,
        tokens: [],
        temperature: 0,
        avg_logprob: 0,
        compression_ratio: 1,
        no_speech_prob: 0,
      })),
    },
  });
  expect(await contentsOf(await admin.tool("transcribe_audio", { artifactId }))).toEqual({
    "call, transcript.txt": "[00:00:00] Hello.\n[01:02:05] Bye.\n",
  });
  await expect(admin.tool("transcribe_audio", { artifactId: (await admin.upload("a.txt", "a")).id })).rejects.toThrow(
    /not a recording/,
  );
});
