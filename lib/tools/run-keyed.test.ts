import { expect, test } from "vitest";
import { keyedCalls } from "@/db/schema/keyed-calls";
import { beginChat } from "@/test/support/chat.ts";
import { useTestServer } from "@/test/support/test-server.ts";

const server = useTestServer();

const note = { fileName: "note.md", text: "# Once" };
const create = (user, key, input = note, conversationId = undefined) =>
  user.tool("create_artifact", input, { conversationId, headers: { "Idempotency-Key": key } });
const filesOf = async (user) => (await user.get("/api/artifacts")).artifacts;

test("calls with one key, at once or later, make one file and one message", async () => {
  const ada = await server.admin.addUser();
  const session = await beginChat(ada, { kind: "session" });
  const results = await Promise.all(Array.from({ length: 10 }, () => create(ada, "k", note, session.id)));
  server.advanceClock({ hours: 2 });
  const later = await create(ada, "k", { text: note.text, fileName: note.fileName }, session.id);

  const files = await filesOf(ada);
  expect(files).toHaveLength(1);
  expect([...results, later].map(({ artifacts }) => artifacts[0].id)).toEqual(Array(11).fill(files[0].id));
  expect(await (await fetch(later.artifacts[0].publicUrl)).text()).toBe(note.text);
  expect(await session.messages()).toHaveLength(1);
});

test("a key is refused for other input, and is each user's own", async () => {
  const [ada, grace] = [await server.admin.addUser(), await server.admin.addUser()];
  await create(ada, "k");
  await expect(create(ada, "k", { ...note, text: "Other" })).rejects.toMatchObject({ status: 409 });
  expect((await create(grace, "k")).artifacts[0].ownerId).toBe(grace.id);
});

test("a repeat needs the scopes that the first call did", async () => {
  await create(server.admin, "scoped");
  await expect(create(await server.admin.withScopes("tools"), "scoped")).rejects.toMatchObject({ status: 403 });
});

test("a key whose call failed, or whose process died, can be used again", async () => {
  const ada = await server.admin.addUser();
  await expect(create(ada, "failed", {})).rejects.toMatchObject({ status: 400 });
  await create(ada, "failed");
  const abandoned = { userId: ada.id, key: "died", inputHash: "", leaseExpiresAt: new Date(0) };
  await server.services.db.insert(keyedCalls).values(abandoned);
  await create(ada, "died");
  expect(await filesOf(ada)).toHaveLength(2);
});

test("the sweep forgets a key after a day", async () => {
  const ada = await server.admin.addUser();
  for (const [hours, count] of [
    [0, 1],
    [23, 1],
    [2, 2],
  ]) {
    server.advanceClock({ hours });
    await server.admin.post("/api/admin/purge");
    await create(ada, "k");
    expect(await filesOf(ada)).toHaveLength(count);
  }
});
