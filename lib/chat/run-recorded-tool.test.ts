import { expect, test } from "vitest";
import { beginChat } from "@/test/support/chat.ts";
import { useTestServer } from "@/test/support/test-server.ts";

const server = useTestServer();

test.each([
  ["session", [["notes.md"]]],
  ["chat", []],
])("a file that a key makes in a %s gives the messages %j", async (kind, expected) => {
  const chat = await beginChat(server.admin, { kind });
  await server.admin.tool("create_artifact", { fileName: "notes.md", text: "# Done" }, { conversationId: chat.id });
  await server.admin.tool("list_artifacts", {}, { conversationId: chat.id });
  expect((await chat.messages()).map(({ artifacts }) => artifacts.map(({ fileName }) => fileName))).toEqual(expected);
  expect(await chat.catalog()).toHaveLength(1);
});

test("a bare upload moves its session's time, which open pages watch", async () => {
  const session = await beginChat(server.admin, { kind: "session" });
  server.advanceClock({ hours: 1 });
  const { createdAt } = await server.admin.upload("log.txt", "ready", { conversationId: session.id });
  await expect.poll(async () => (await server.admin.get(`/api/conversations/${session.id}`)).updatedAt).toBe(createdAt);
});
