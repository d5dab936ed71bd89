import { globSync, readFileSync } from "node:fs";
import { eq, sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { migrationsFolder } from "@/db/migrate-database";
import { messages } from "@/db/schema/conversations";
import { beginChat, readUntil } from "@/test/support/chat";
import { addPerson, addProject } from "@/test/support/people";
import { useTestServer } from "@/test/support/test-server";
import { useScriptedModel } from "@/test/support/use-scripted-model";
import { textOfParts } from "./message-rows";

const model = useScriptedModel();
const server = useTestServer(() => model.env);

const switchTo = async (client, chat, messageId) =>
  (await client.request(`${chat.base}/branch`, { method: "PUT", json: { messageId } })).status;
const textsOf = async (chat) => (await chat.messages()).map(({ parts }) => textOfParts(parts));

/** One, then Two with a retried reply, then Three; and One edited to Uno. */
async function forkedChat() {
  const chat = await beginChat(server.admin);
  const answers = ["First try", "Second try"];
  model.script("Two", [() => answers.shift()]);
  model.script("Three", ["Done"]);
  await chat.say("One");
  await chat.say("Two");
  await (await server.admin.request(`${chat.base}/retry`, { json: {} })).text();
  await chat.say("Three");
  await chat.say("Uno", { replaces: (await chat.messages())[0].id });
  return chat;
}

test("an edit and a retry keep their branches, and a branch comes back as it was left", async () => {
  const chat = await forkedChat();
  const [uno, reply] = await chat.messages();
  expect([uno.branchIds.indexOf(uno.id), reply.branchIds]).toEqual([1, undefined]);

  await switchTo(server.admin, chat, uno.branchIds[0]);
  expect(await textsOf(chat)).toEqual(["One", "OK.", "Two", "Second try", "Three", "Done"]);
  await switchTo(server.admin, chat, (await chat.messages())[3].branchIds[0]);
  await switchTo(server.admin, chat, uno.id);
  expect(await textsOf(chat)).toEqual(["Uno", "OK."]);
  await switchTo(server.admin, chat, uno.branchIds[0]);
  expect(await textsOf(chat)).toEqual(["One", "OK.", "Two", "First try"]);

  model.script("Recite", [
    (request) =>
      request.messages
        .slice(1)
        .map(({ content }) => content)
        .join("|"),
  ]);
  expect((await chat.say("Recite")).text).toBe("One|OK.|Two|First try|Recite");
});

test("messages that were replaced before there were branches get the same parents", async () => {
  const chat = await forkedChat();
  const { db } = server.services;
  const here = eq(messages.conversationId, chat.id);
  const parents = () => db.select({ id: messages.parentId }).from(messages).where(here).orderBy(messages.position);
  const written = await parents();
  await db.update(messages).set({ parentId: null }).where(here);
  const migration = readFileSync(globSync(`${migrationsFolder}/*_branches_*.sql`)[0], "utf8");
  const projectChat = await beginChat(server.admin, { projectId: await addProject(server.admin) });
  await projectChat.say("Taken back");
  await projectChat.say("Corrected", { replaces: (await projectChat.messages())[0].id });
  expect((await projectChat.messages())[0].branchIds).toHaveLength(2);
  for (const statement of migration.split("--> statement-breakpoint").slice(-2)) await db.execute(sql.raw(statement));
  expect(await parents()).toEqual(written);
  // Members could not see what was replaced before there were branches, and still cannot.
  expect((await projectChat.messages())[0].branchIds).toBeUndefined();
});

test("a file leads to its message again when its branch returns", async () => {
  const chat = await beginChat(server.admin);
  const file = await server.admin.upload("a.txt", "a");
  await chat.say("With a file", { artifactIds: [file.id] });
  const [first] = await chat.messages();
  await chat.say("Without", { replaces: first.id });
  await switchTo(server.admin, chat, first.id);
  expect((await server.admin.get(`/api/artifacts?conversationId=${chat.id}`)).artifacts[0].messageId).toBe(first.id);
});

test("a switch is refused during a reply, to another chat's message, and where it would hide a colleague's", async () => {
  const [editor, colleague] = [await addPerson(server), await addPerson(server)];
  const projectId = await addProject(server.admin, [editor, "editor"], [colleague, "editor"]);
  const chat = await beginChat(editor, { projectId });
  await chat.say("One");
  const [first] = await chat.messages();
  await chat.say("Uno", { replaces: first.id });
  expect(await switchTo(editor, await beginChat(editor), first.id)).toBe(404);

  model.script("Slowly", ["word ".repeat(400)], { latency: 50 });
  await readUntil(await chat.stream("Slowly"), "text-delta");
  expect(await switchTo(editor, chat, first.id)).toBe(409);
  await editor.post(`${chat.base}/stop`);
  await expect.poll(async () => (await chat.messages()).at(-1).status, { timeout: 10_000 }).toBe("stopped");

  await colleague.say(chat.id, "Mine");
  expect(await switchTo(editor, chat, first.id)).toBe(403);
  expect(await switchTo(server.admin, chat, first.id)).toBe(204);
});
