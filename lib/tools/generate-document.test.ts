import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { pdfImages, pdfInfo, pdfText, scriptSamples, zipEntry, zipNames } from "@/test/support/documents";
import { startHttpServer } from "@/test/support/http-server";
import { scratchFiles } from "@/test/support/scratch-files";
import { useTestServer } from "@/test/support/test-server";

const server = useTestServer();
const scratch = scratchFiles();
const png = (width, height) =>
  sharp({ create: { width, height, channels: 3, background: "teal" } })
    .png()
    .toBuffer();

async function write(input, { as = server.admin, conversationId } = {}) {
  const result = await as.tool("generate_document", { title: "Report", ...input }, { conversationId });
  const [artifact] = result.artifacts;
  return { ...result, artifact, file: scratch(await as.download(artifact.id)) };
}

test("by default the body is plain text under the title, in each format", async () => {
  const input = { title: "報告 100%", body: `# Not a heading $1 <b>\n\n${scriptSamples.cyrillic}` };
  const pdf = await write({ ...input, format: "pdf" });
  expect(pdf.artifact).toMatchObject({ fileName: "報告 100%.pdf", contentType: "application/pdf", kind: "pdf" });
  expect(pdf.pages).toBe(1);
  expect(pdfText(pdf.file)).toContain("# Not a heading $1 <b>");
  expect(pdfText(pdf.file)).toContain(scriptSamples.cyrillic);

  const docx = await write({ ...input, format: "docx" });
  expect(docx.artifact.contentType).toContain("wordprocessingml");
  expect(zipEntry(docx.file, "word/document.xml")).toContain("# Not a heading $1 &lt;b&gt;");

  const { artifact } = await write({ ...input, format: "txt" });
  expect(String(await server.admin.download(artifact.id))).toBe(`${input.title}\n\n${input.body}\n`);
});

test.each([
  ["Q1/Q2: costs?", "Q1-Q2 - costs.txt"],
  ["notes.TXT", "notes.txt"],
  ["...", "untitled.txt"],
])("the title %j gives the file %j", async (title, fileName) => {
  expect((await write({ title, body: "", format: "txt" })).artifact.fileName).toBe(fileName);
});

test("a character that no font has is reported", async () => {
  const { missingCharacters, warning } = await write({ body: "Cuneiform: 𒀀" });
  expect(missingCharacters).toEqual(["𒀀"]);
  expect(warning).toContain("𒀀");
});

test("a body over the limit is refused with the limit", async () => {
  await expect(write({ body: "a".repeat(5_000_001) })).rejects.toThrow("5,000,000 characters");
});

describe("figures", () => {
  test("are drawn, by id or by a URL of ours, and join the lineage", async () => {
    const first = await server.admin.upload("a.png", await png(300, 200));
    const second = await server.admin.upload("b.png", await png(200, 100));
    const body = `![One](artifact:${first.id})\n\n![Two](${second.publicUrl})`;
    const { artifact, file } = await write({ body, markdown: true });
    expect(pdfImages(file)).toHaveLength(2);
    expect(artifact.derivedFrom).toEqual([first.id, second.id]);
  });

  test("of someone else look like those that do not exist", async () => {
    const { id } = await server.admin.upload("secret.png", await png(10, 10));
    const stranger = await server.admin.addUser();
    const attempt = write({ body: `![](artifact:${id})`, markdown: true }, { as: stranger });
    await expect(attempt).rejects.toMatchObject({ status: 404, message: expect.stringContaining(id) });
    expect((await stranger.get("/api/artifacts")).artifacts).toEqual([]);
  });

  test("are never fetched from a URL", async () => {
    const requests = [];
    const site = await startHttpServer((request, response) => response.end(String(requests.push(request.url))));
    const { file } = await write({ body: `![Remote](${site.url}/a.png)`, markdown: true });
    await site.close();
    expect(requests).toEqual([]);
    expect(pdfInfo(file, "-url")).toContain(`${site.url}/a.png`);
  });
});

describe("a project's style", () => {
  async function brandedProject() {
    const { id } = await server.admin.post("/api/projects", { name: "Bridges" });
    const path = `/api/projects/${id}/brand`;
    await server.admin.patch(path, { color: "#8A1C3B", footer: "Northspan #1 <Ltd>" });
    await server.admin.request(`${path}/logo`, { method: "PUT", body: await png(4000, 1000) });
    const conversation = await server.admin.post("/api/conversations", { projectId: id });
    return { id, path, conversationId: conversation.id };
  }

  test("is on the documents of its conversations, and on no others", async () => {
    const { path, conversationId } = await brandedProject();
    const pdf = await write({ body: "Text" }, { conversationId });
    expect(pdfText(pdf.file)).toContain("Northspan #1 <Ltd>");
    expect(pdfImages(pdf.file)).toEqual([expect.stringMatching(/ 900 +225 /)]);
    const docx = await write({ body: "Text", format: "docx" }, { conversationId });
    expect(zipEntry(docx.file, "word/styles.xml")).toMatch(/8a1c3b/i);
    expect(zipNames(docx.file).filter((name) => name.endsWith(".png"))).toHaveLength(1);
    expect(pdfText((await write({ body: "Text" })).file)).not.toContain("Northspan");

    await server.admin.delete(`${path}/logo`);
    expect(await server.admin.patch(path, { footer: null })).toEqual({ color: "#8a1c3b", footer: null, logoUrl: null });
  });

  test("is changed by owners only, and is hidden from strangers", async () => {
    const { id, path } = await brandedProject();
    const user = await server.admin.addUser();
    await expect(user.get(path)).rejects.toMatchObject({ status: 404 });
    await server.admin.post(`/api/projects/${id}/members`, { email: user.email, role: "editor" });
    expect((await user.get(path)).logoUrl).toMatch(/^data:image\/png;base64,/);
    await expect(user.patch(path, { footer: "Mine" })).rejects.toMatchObject({ status: 403 });
    await expect(user.delete(`${path}/logo`)).rejects.toMatchObject({ status: 403 });
    expect((await user.request(`${path}/logo`, { method: "PUT", body: await png(9, 9) })).status).toBe(403);
  });

  test("stays as it was after a bad colour or logo", async () => {
    const { path } = await brandedProject();
    const before = await server.admin.get(path);
    await expect(server.admin.patch(path, { color: "red" })).rejects.toThrow("#rrggbb");
    expect((await server.admin.request(`${path}/logo`, { method: "PUT", body: "no image" })).status).toBe(422);
    expect(await server.admin.get(path)).toEqual(before);
  });
});
