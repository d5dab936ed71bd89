import sharp from "sharp";
import { expect, test } from "vitest";
import { messages } from "@/db/schema/conversations";
import { pdfImages, pdfText, zipEntry, zipNames } from "@/test/support/documents";
import { scratchFiles } from "@/test/support/scratch-files";
import { useTestServer } from "@/test/support/test-server";

const server = useTestServer();
const scratch = scratchFiles();
const png = (width) =>
  sharp({ create: { width, height: 20, channels: 3, background: "teal" } })
    .png()
    .toBuffer();

async function startConversation(fields = {}) {
  const { id } = await server.admin.post("/api/conversations", { title: "Deck survey", ...fields });
  const path = `/api/conversations/${id}`;
  return {
    upload: (fileName, body) => server.admin.upload(fileName, body, { conversationId: id }),
    async add(role, text, more = {}) {
      const row = { conversationId: id, role, parts: [{ type: "text", text }], status: "complete", ...more };
      return (await server.services.db.insert(messages).values(row).returning())[0].id;
    },
    async save(messageId, format, as = server.admin) {
      const [artifact] = (await as.post(`${path}/messages/${messageId}/document`, { format })).artifacts;
      return { artifact, file: scratch(await as.download(artifact.id)) };
    },
    export: (as = server.admin) => as.request(`${path}/export`),
    id,
  };
}

test("a saved reply has its heading as the title, its pictures, and a caption for one that has gone", async () => {
  const chat = await startConversation();
  const [shown, made, gone] = await Promise.all([10, 20, 30].map(async (n) => chat.upload("a.png", await png(n))));
  await server.admin.delete(`/api/artifacts/${gone.id}`);
  const text = `# Findings\n\nIt is **safe**.\n\n![Shown](artifact:${shown.id})\n\n![Old plot](artifact:${gone.id})`;
  const reply = await chat.add("assistant", text, { artifactIds: [shown.id, made.id] });

  const { artifact, file } = await chat.save(reply, "pdf");
  expect(artifact).toMatchObject({ fileName: "Findings.pdf", conversationId: chat.id });
  expect(artifact.derivedFrom).toEqual([shown.id, made.id]);
  expect(pdfText(file)).toMatch(/^Findings\s+It is safe\.\s+Figure 1: Shown\s+Old plot/);
  expect(pdfImages(file)).toHaveLength(2);

  const word = await chat.save(await chat.add("assistant", "No heading."), "docx");
  expect(word.artifact.fileName).toBe("Deck survey.docx");
  expect(zipEntry(word.file, "word/document.xml")).toContain("No heading.");
});

test("a stranger can neither save nor export; a project's viewer can, and adds nothing to the project", async () => {
  const project = await server.admin.post("/api/projects", { name: "Bridges" });
  const chat = await startConversation({ projectId: project.id });
  const reply = await chat.add("assistant", "Text");
  const user = await server.admin.addUser();
  await expect(chat.save(reply, "pdf", user)).rejects.toMatchObject({ status: 404 });
  expect((await chat.export(user)).status).toBe(404);
  await expect((await startConversation()).save(reply, "pdf")).rejects.toMatchObject({ status: 404 });

  await server.admin.post(`/api/projects/${project.id}/members`, { email: user.email, role: "viewer" });
  expect((await chat.save(reply, "pdf", user)).artifact).toMatchObject({ conversationId: null, projectId: null });
  expect((await chat.export(user)).status).toBe(200);
});

test("an export holds the thread and its files, links the two, and names what has expired", async () => {
  const chat = await startConversation();
  const expired = await chat.upload("old.txt", "old");
  server.advanceClock({ days: 31 });
  const first = await chat.upload("報告 100%.txt", "first");
  const second = await chat.upload("報告 100%.txt", "second");
  const plot = await chat.upload("plot.png", await png(10));
  await chat.add("user", "Withdrawn", { replacedAt: new Date() });
  await chat.add("user", "Compare these", { artifactIds: [first.id, second.id, expired.id] });
  await chat.add("assistant", `Here: ![Plot](artifact:${plot.id})`, { artifactIds: [plot.id] });

  const response = await chat.export();
  expect(response.headers.get("content-disposition")).toContain("Deck survey.zip");
  const zip = scratch(Buffer.from(await response.arrayBuffer()));
  expect(zipNames(zip)).toHaveLength(5);
  expect(zipEntry(zip, "files/*(2).txt")).toBe("second");

  const transcript = zipEntry(zip, "conversation.md");
  expect(transcript).toContain("Here: ![Plot](files/plot.png)");
  expect(transcript).toContain(`[報告 100%.txt](files/${encodeURIComponent("報告 100% ")}%282%29.txt)`);
  expect(transcript).toContain("old.txt: It has expired.");
  const json = zipEntry(zip, "conversation.json");
  expect(JSON.parse(json).messages.map(({ role }) => role)).toEqual(["user", "assistant"]);
  expect(JSON.parse(json).files[0]).toMatchObject({ sha256: first.sha256, path: "files/報告 100%.txt" });
  expect(transcript + json).not.toMatch(/token=|Withdrawn/);
});
