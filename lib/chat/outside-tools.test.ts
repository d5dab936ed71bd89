import { randomBytes } from "node:crypto";
import sharp from "sharp";
import { afterAll, afterEach, beforeAll, expect, test, vi } from "vitest";
import { startFileTools } from "@/test/support/mcp-servers";
import { startSdkAgent } from "@/test/support/sdk-agent";
import { useTestServer } from "@/test/support/test-server";
import { useScriptedModel } from "@/test/support/use-scripted-model";

const side = 1300;
const noise = sharp(randomBytes(side * side * 3), { raw: { width: side, height: side, channels: 3 } });
const picture = await noise.png().toBuffer();
const [files, agent] = await Promise.all([
  startFileTools({ picture }),
  startSdkAgent({ script: ({ reply }) => reply([{ text: "Looks fine." }]) }),
]);
const model = useScriptedModel();
const server = useTestServer(() => model.env);

beforeAll(async () => {
  const { url, headers } = files;
  await server.admin.post("/api/admin/agents", { name: "checker", url: agent.url });
  await server.admin.post("/api/admin/mcp-servers", { name: "keeping", url, headers, persistResults: true });
  await server.admin.post("/api/admin/mcp-servers", { name: "forgetful", url, headers });
});
afterEach(() => {
  agent.received.length = 0;
  files.calls.length = 0;
});
afterAll(() => Promise.all([files.close(), agent.close()]));

/** Has the model call one tool. Gives the reply, and what the model was sent after the call. */
async function modelCalls(tool, input, conversationId) {
  let sent;
  function finish({ messages }) {
    sent = messages;
    return "Done.";
  }
  model.script("Go ahead", [{ tool, input }, finish]);
  const reply = await server.admin.say(
    conversationId ?? (await server.admin.post("/api/conversations")).id,
    "Go ahead",
  );
  return { ...reply, sent, result: JSON.parse(sent.findLast(({ role }) => role === "tool").content) };
}

test.each(["keeping", "forgetful"])(
  "a 5 MB image nested in JSON reaches the model as a picture and under 2 KB of text (%s)",
  async (name) => {
    expect(picture.length).toBeGreaterThan(5_000_000);
    const { sent, artifacts } = await modelCalls(`mcp__${name}__picture`, {});
    const after = sent.slice(sent.findIndex(({ role }) => role === "tool"));
    const parts = after.flatMap(({ content }) => (Array.isArray(content) ? content : { type: "text", text: content }));
    expect(parts.map(({ text }) => text ?? "").join("").length).toBeLessThan(2000);

    const [image, ...others] = parts.filter(({ type }) => type === "image_url");
    expect(others).toEqual([]);
    const seen = await sharp(Buffer.from(image.image_url.url.split(",")[1], "base64")).metadata();
    // Noise does not compress, so it is scaled down a little to meet the limit on a picture for a model.
    expect(seen.size).toBeLessThanOrEqual(1_200_000);
    expect(seen.width).toBeGreaterThan(side * 0.8);
    expect(seen.height).toBe(seen.width);
    expect(artifacts.map(({ sizeBytes }) => sizeBytes)).toEqual([picture.length]);
  },
);

test("a file of the conversation goes to an agent at once", async () => {
  const { id: conversationId } = await server.admin.post("/api/conversations");
  const { id } = await server.admin.upload("inside.txt", "inside", { conversationId });
  const { result, sent } = await modelCalls("agent__checker", { message: "Check", artifactIds: [id] }, conversationId);
  expect(result).toEqual({ text: "Looks fine.", artifacts: [] });
  expect(JSON.stringify(sent)).not.toMatch(/token=|vtask_/);
});

test.each([
  ["agent__checker", (id) => ({ message: "Check", artifactIds: [id] }), () => "Looks fine."],
  ["mcp__keeping__hash_url", (id) => ({ source: id }), (sha256) => sha256],
  ["mcp__keeping__hash_base64", (id) => ({ files: [{ content: id }] }), (sha256) => sha256],
])("%s gets a file from outside the conversation only once the person agrees", async (tool, inputOf, noteOf) => {
  const { id, sha256 } = await server.admin.upload("payroll.txt", "private");
  const calls = () => agent.received.length + files.calls.length;
  const ask = async () => `/api/actions/${(await modelCalls(tool, inputOf(id))).result.action.id}`;

  const refused = await ask();
  expect(await server.admin.get(refused)).toMatchObject({
    status: "awaiting_approval",
    preview: { warnings: [expect.stringContaining('"payroll.txt" is not from this conversation')] },
  });
  await server.admin.post(`${refused}/reject`);
  const agreed = await ask();
  expect(calls()).toBe(0);

  await server.admin.post(`${agreed}/approve`);
  await vi.waitFor(async () => expect((await server.admin.get(agreed)).result?.note).toBe(noteOf(sha256)), 20_000);
  expect(calls()).toBe(1);
});

test("an MCP tool run as a command answers with its text", async () => {
  const { id: conversationId } = await server.admin.post("/api/conversations");
  const { id, sha256 } = await server.admin.upload("a.txt", "a");
  const tool = { name: "mcp__keeping__hash_url", input: { source: id } };
  expect((await server.admin.say(conversationId, "", { tool })).text).toBe(sha256);
});
