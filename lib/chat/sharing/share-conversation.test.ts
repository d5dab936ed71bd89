import { expect, test } from "vitest";
import { beginChat } from "@/test/support/chat";
import { addPerson, addProject, statusAt } from "@/test/support/people";
import { useTestServer } from "@/test/support/test-server";
import { useScriptedModel } from "@/test/support/use-scripted-model";

const model = useScriptedModel();
const server = useTestServer(() => model.env);

const share = async (client, chat) => (await client.request(`${chat.base}/share`, { method: "PUT" })).json();
const addressOf = (token) => `${server.url}/api/shared/conversation?token=${token}`;
const pageOf = ({ share }) => addressOf(share.url.split("/").pop());
const visit = async (state) => (await fetch(pageOf(state))).json();
const tokenIn = (url) => new URL(url).searchParams.get("token");

test("a visitor gets the words and the files of the thread, and nothing else", async () => {
  const person = await addPerson(server);
  const hidden = await person.upload("salaries.txt", "ninety thousand");
  const attached = await person.upload("loads.csv", "x,y\n1,2\n");
  const chat = await beginChat(person);
  await chat.say("Start");
  await chat.say("A withdrawn remark", { artifactIds: [hidden.id] });
  model.script("Summarise", [
    { tool: "list_artifacts", input: { scope: "library" } },
    { tool: "inspect_artifact", input: { artifactId: hidden.id } },
    { tool: "create_artifact", input: { fileName: "summary.md", text: "Fine" } },
    { content: `See [the source](artifact:${hidden.id}#page=2 "ninety (net)").`, reasoning: "A private thought" },
  ]);
  await chat.say("Summarise", { artifactIds: [attached.id], replaces: (await chat.messages())[2].id });

  const state = await share(person, chat);
  expect(state.fileNames).toEqual(["loads.csv", "summary.md"]);
  const shared = await visit(state);
  expect(shared.messages.at(-1).parts.at(-1)).toEqual({ type: "text", text: "See [the source]." });
  for (const secret of [hidden.id, "salaries", "ninety", "withdrawn", "private", person.id, person.email, chat.id])
    expect(JSON.stringify(shared)).not.toContain(secret);

  const [csv, summary] = shared.messages.flatMap(({ artifacts }) => artifacts);
  expect(await (await fetch(summary.url)).text()).toBe("Fine");
  const token = tokenIn(csv.url);
  expect(await statusAt(`${server.url}/api/artifacts/${csv.id}/views/encoding?token=${token}`)).toBe(200);
  expect(await statusAt(`${server.url}/api/artifacts/${hidden.id}?token=${token}`)).toBe(401);
  expect(await statusAt(addressOf(token))).toBe(401);
  expect(await statusAt(`${server.url}/api/files/${tokenIn(pageOf(state))}/a`)).toBe(401);
});

test("a query's table is shown only while all the files that it read are", async () => {
  const person = await addPerson(server);
  const hidden = { artifactId: (await person.upload("pay.csv", "x,pay\n1,90000\n")).id, as: "pay" };
  const attached = { artifactId: (await person.upload("loads.csv", "x,y\n1,2\n1,3\n")).id, as: "loads" };
  const query = (sql, ...sources) => ({ tool: "query_data", input: { sql, sources } });
  model.script("Sum", [
    query("SELECT sum(y) AS total FROM loads -- a remark", attached),
    query("SELECT pay FROM loads JOIN pay USING (x)", attached, hidden),
    query("SELECT 90000 AS pay"),
    "Done.",
  ]);
  const chat = await beginChat(person);
  await chat.say("Sum", { artifactIds: [attached.artifactId] });
  const state = await share(person, chat);
  const tables = async () => (await visit(state)).messages.at(-1).parts.flatMap(({ table }) => table ?? []);
  expect(await tables()).toMatchObject([{ columns: [{ name: "total" }], rows: [[5]], rowCount: 1 }]);
  expect(JSON.stringify(await visit(state))).not.toMatch(/90000|remark|SELECT/);
  await person.delete(`/api/artifacts/${attached.artifactId}`);
  expect(await tables()).toEqual([]);
});

test("later messages stay private until the link is updated, which also withdraws the files that left", async () => {
  const chat = await beginChat(server.admin);
  await chat.say("One", { artifactIds: [(await server.admin.upload("a.txt", "a")).id] });
  const state = await share(server.admin, chat);
  const artifactIds = [(await server.admin.upload("b.txt", "b")).id];
  await chat.say("Uno", { artifactIds, replaces: (await chat.messages())[0].id });
  const before = await visit(state);
  expect(before.messages.map(({ parts }) => parts[0].text)).toEqual(["One", "OK."]);
  expect(await server.admin.get(`${chat.base}/share`)).toMatchObject({
    isCurrent: false,
    fileNames: ["a.txt"],
    addedFileNames: ["b.txt"],
  });

  expect(await share(server.admin, chat)).toMatchObject({ share: { url: state.share.url }, isCurrent: true });
  expect((await visit(state)).messages[0].parts[0].text).toBe("Uno");
  expect(await statusAt(before.messages[0].artifacts[0].url)).toBe(401);
});

test.each([
  ["it is revoked", ({ editor, chat }) => editor.delete(`${chat.base}/share`).then(() => share(editor, chat))],
  ["its conversation is deleted", ({ editor, chat }) => editor.delete(chat.base)],
  ["its conversation leaves the project", ({ chat }) => server.admin.patch(chat.base, { projectId: null })],
  ["its maker is disabled", ({ editor }) => server.admin.patch(`/api/admin/users/${editor.id}`, { disabled: true })],
  [
    "its maker leaves the project, even to return",
    async ({ editor, projectId }) => {
      await server.admin.delete(`/api/projects/${projectId}/members/${editor.id}`);
      await server.admin.post(`/api/projects/${projectId}/members`, { email: editor.email, role: "editor" });
    },
  ],
])("a link and its files end when %s", async (_when, end) => {
  const editor = await addPerson(server);
  const projectId = await addProject(server.admin, [editor, "editor"]);
  const chat = await beginChat(editor, { projectId });
  await chat.say("Look", { artifactIds: [(await editor.upload("a.txt", "a", { conversationId: chat.id })).id] });
  const state = await share(editor, chat);
  const { url } = (await visit(state)).messages[0].artifacts[0];
  expect((await editor.get("/api/conversation-shares")).shares).toEqual([state.share]);
  await end({ editor, chat, projectId });
  expect([await statusAt(pageOf(state)), await statusAt(url)]).toEqual([404, 404]);
});
