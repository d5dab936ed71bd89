import { sql } from "drizzle-orm";
import sharp from "sharp";
import { describe, expect, it, vi } from "vitest";
import { beginChat, textIn } from "@/test/support/chat";
import { pdfText, zipEntry, zipNames } from "@/test/support/documents";
import { scratchFiles } from "@/test/support/scratch-files";
import { useTestServer } from "@/test/support/test-server";
import { useScriptedModel } from "@/test/support/use-scripted-model";

const model = useScriptedModel();
const server = useTestServer(() => model.env);
const scratch = scratchFiles();
const png = await sharp({ create: { width: 40, height: 30, channels: 3, background: "teal" } })
  .png()
  .toBuffer();
const catalogIds = ({ messages }) => [...messages[0].content.matchAll(/"artifact_id":"(.+?)"/g)].map(([, id]) => id);
const thread = async (chat) =>
  (await chat.messages()).map(({ parts }) => parts.flatMap((part) => part.text ?? []).join(""));

describe("a turn with tools", () => {
  async function makeEverything() {
    const chat = await beginChat(server.admin);
    const notes = await server.admin.upload("報告 100%.txt", "Span 2 sags.", { contentType: "text/plain" });
    model.draws(png);
    model.script("everything", [
      { tool: "generate_image", input: { prompt: "A bridge" } },
      { tool: "generate_document", input: { title: "Survey", body: "Costs $5 #1 <b>", format: "pdf" } },
      (request) => {
        const made = request.messages
          .filter(({ role }) => role === "tool")
          .map(({ content }) => JSON.parse(content).artifacts[0].id);
        return { tool: "generate_zip", input: { fileName: "all", artifactIds: [...catalogIds(request), ...made] } };
      },
      "Here they are.",
    ]);
    return {
      chat,
      notes,
      reply: await chat.say(`Make everything from ${notes.publicUrl}`, { artifactIds: [notes.id] }),
    };
  }

  it("makes an image, a PDF and a ZIP of them and the upload", async () => {
    const { chat, notes, reply } = await makeEverything();
    const [image, pdf, zip] = reply.artifacts;
    expect(reply.text).toBe("Here they are.");
    expect((await chat.catalog()).map(({ name }) => name)).toEqual([
      "報告 100%.txt",
      "generated-1.png",
      "Survey.pdf",
      "all.zip",
    ]);
    expect(await server.admin.download(image.id)).toEqual(png);
    expect(pdfText(scratch(await server.admin.download(pdf.id)))).toContain("Costs $5 #1 <b>");
    const archive = scratch(await server.admin.download(zip.id));
    expect(zipNames(archive)).toEqual(["報告 100%.txt", "generated-1.png", "Survey.pdf"]);
    expect(zipEntry(archive, "*.txt")).toBe("Span 2 sags.");
    expect(zip.derivedFrom).toEqual([notes.id, image.id, pdf.id]);
  });

  it("puts no link in the database or a prompt, though the person pasted one", async () => {
    const { chat, notes } = await makeEverything();
    await chat.say("Thanks");
    const stored = await server.services.db.execute(
      sql`select m::text from messages m union all select e::text from reply_events e union all select c::text from conversations c`,
    );
    for (const text of [JSON.stringify(stored), JSON.stringify(model.mock.getRequests().map(({ body }) => body))]) {
      expect(text).toContain(`artifact:${notes.id}`);
      expect(text).not.toContain(new URL(notes.publicUrl).searchParams.get("token"));
      expect(text).not.toMatch(/token=|\/api\/artifacts/);
    }
  });

  it("still shows an old message's files after their first links have run out", async () => {
    const { chat, reply } = await makeEverything();
    server.advanceClock({ minutes: 61 });
    expect((await fetch(reply.artifacts[0].publicUrl)).status).toBe(401);
    const { artifacts, parts } = (await chat.messages()).at(-1);
    const inPart = parts.find(({ type }) => type === "tool-generate_image").output.artifacts[0];
    for (const url of [artifacts[0].url, artifacts[0].publicUrl, inPart.publicUrl]) {
      expect(Buffer.from(await (await fetch(url)).arrayBuffer())).toEqual(png);
    }
  });

  it("tells the model why a call failed, and lets it go on", async () => {
    const stranger = await server.admin.addUser();
    const { id } = await stranger.upload("private.txt", "secret");
    const echo = ({ messages }) => `Failed: ${messages.at(-1).content}`;
    model.script("theirs", [{ tool: "generate_zip", input: { artifactIds: [id] } }, echo]);
    model.script("badly", [{ tool: "generate_document", input: { title: 5 } }, echo]);
    model.script("unknown", [{ tool: "no_such_tool" }, echo]);
    const chat = await beginChat(server.admin);
    expect((await chat.say("Zip theirs")).text).toMatch(/^Failed: .*no such/i);
    expect((await chat.say("Call it badly")).text).toMatch(/^Failed: .*title/s);
    expect((await chat.say("Call an unknown one")).text).toMatch(/^Failed: .*no_such_tool/);
    expect((await chat.say("And now?")).text).toBe("OK.");
    expect(await chat.catalog()).toEqual([]);
  });
});

describe("the thread", () => {
  it("streams the AI SDK's UI messages", async () => {
    model.script("poem", ["Ünï 🌉 codé, in several pieces of text."], { chunkSize: 5 });
    const chat = await beginChat(server.admin);
    const chunks = await Array.fromAsync(await chat.stream("A poem"));
    expect(textIn(chunks)).toBe("Ünï 🌉 codé, in several pieces of text.");
    expect([chunks[0].type, chunks.at(-1).type]).toEqual(["start", "finish"]);
    expect((await chat.messages()).at(-1)).toMatchObject({ id: chunks[0].messageId, status: "complete" });
  });

  it("keeps the message when the provider fails, names the cause, and retries", async () => {
    const chat = await beginChat(server.admin);
    model.mock.nextRequestError(401, { message: "Incorrect API key provided: test-key" });
    await expect(chat.say("Hello")).rejects.toThrow(/^502 .*answered 401: Incorrect API key provided: \[key\]/);
    expect((await chat.messages()).map(({ status }) => status)).toEqual(["complete", "failed"]);
    await server.admin.post(`${chat.base}/retry`);
    expect(await thread(chat)).toEqual(["Hello", "OK."]);
  });

  it("reports an empty answer instead of showing nothing", async () => {
    model.script("nothing", [{ content: "" }]);
    await expect((await beginChat(server.admin)).say("Say nothing")).rejects.toThrow(/gave an empty answer/);
  });

  it("replaces an edited message and all after it", async () => {
    const chat = await beginChat(server.admin);
    for (const text of ["one", "two", "three"]) await chat.say(text);
    await chat.say("2", { replaces: (await chat.messages())[2].id });
    expect(await thread(chat)).toEqual(["one", "OK.", "2", "OK."]);
    expect(
      model.mock
        .getLastRequest()
        .body.messages.slice(1)
        .map(({ content }) => content),
    ).toEqual(["one", "OK.", "2"]);
  });

  it("pages back from the newest message", async () => {
    const chat = await beginChat(server.admin);
    for (const text of ["one", "two"]) await chat.say(text);
    const last = await server.admin.get(`${chat.base}/messages?limit=3`);
    const first = await server.admin.get(`${chat.base}/messages?limit=3&cursor=${last.nextCursor}`);
    expect([...first.messages, ...last.messages].map(({ id }) => id)).toEqual(
      (await chat.messages()).map(({ id }) => id),
    );
    expect(first.nextCursor).toBeNull();
  });

  it("keeps text that PostgreSQL's types refuse", async () => {
    const chat = await beginChat(server.admin);
    await chat.say("nul \0 and half \ud83d a pair");
    expect((await thread(chat))[0]).toBe("nul \0 and half \ufffd a pair");
  });

  it.each([{}, { text: "  " }, { text: "x".repeat(200_001) }, { tool: { name: "generate_zip", input: {} } }])(
    "refuses bad message %# and stores nothing",
    async (json) => {
      const chat = await beginChat(server.admin);
      await expect(server.admin.post(`${chat.base}/messages`, json)).rejects.toMatchObject({ status: 400 });
      expect(await chat.messages()).toEqual([]);
    },
  );

  it("is titled from its first message, renamed, found by its words and deleted", async () => {
    const user = await server.admin.addUser();
    const found = async (q) =>
      (await user.get(`/api/conversations?${new URLSearchParams({ q })}`)).conversations.map(({ title }) => title);
    const chat = await beginChat(user);
    await (await beginChat(user)).say("Another subject");
    await chat.say("## **Bearing** survey\nThe 100%_north one");
    expect(await found("100%_NORTH")).toEqual(["Bearing survey"]);
    expect(await found("%")).toEqual(["Bearing survey"]);
    await user.patch(chat.base, { title: "Renamed" });
    await chat.say("More");
    expect(await found("renamed")).toEqual(["Renamed"]);
    await user.delete(chat.base);
    expect(await found("")).toEqual(["Another subject"]);
  });
});

describe("with Models__Title", () => {
  const titling = useTestServer(() => ({ ...model.env, Models__Chat: "small", Models__Title: "small" }));

  it("has the model word the title", async () => {
    const chat = await beginChat(titling.admin);
    await chat.say("Could you tell me about bearings?");
    await vi.waitFor(async () => expect((await titling.admin.get(chat.base)).title).toBe("Test conversation"), 15_000);
  });
});

describe("with no model", () => {
  const bare = useTestServer();

  it("says so, keeps the message, and still runs a slash command", async () => {
    const chat = await beginChat(bare.admin);
    await expect(chat.say("Hello")).rejects.toMatchObject({ code: "no_model" });
    const { artifacts } = await chat.say("", {
      tool: { name: "create_artifact", input: { fileName: "a.md", text: "# A" } },
    });
    expect(String(await bare.admin.download(artifacts[0].id))).toBe("# A");
    expect(await thread(chat)).toEqual(["Hello", "", "/create_artifact", ""]);
    expect((await bare.admin.get("/api/tools")).tools.map(({ name }) => name)).not.toContain("generate_image");
  });
});

describe("with Artifacts__Enabled=false", () => {
  const plain = useTestServer(() => ({ ...model.env, Artifacts__Enabled: "false", Artifacts__SigningKey: "" }));

  it("offers no tool and takes no file, and chat works", async () => {
    const chat = await beginChat(plain.admin);
    expect((await chat.say("Hello")).text).toBe("OK.");
    expect(await thread(chat)).toEqual(["Hello", "OK."]);
    expect(model.mock.getLastRequest().body.tools).toBeUndefined();
    expect((await plain.admin.get("/api/tools")).tools).toEqual([]);
    await expect(plain.admin.upload("a.txt", "a")).rejects.toThrow(/Artifacts__Enabled/);
    await expect(plain.admin.tool("create_artifact", { fileName: "a", text: "a" })).rejects.toThrow(
      /Artifacts__Enabled/,
    );
  });
});
