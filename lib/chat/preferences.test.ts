import { expect, test } from "vitest";
import { hasReasoningEffort } from "@/lib/models/has-reasoning-effort";
import { beginChat } from "@/test/support/chat";
import { addPerson, addProject } from "@/test/support/people";
import { useTestServer } from "@/test/support/test-server";
import { useScriptedModel } from "@/test/support/use-scripted-model";

const model = useScriptedModel();
const server = useTestServer(() => model.env);

/** The request that the model gets for a message of this person's. */
async function requestFor(person, more) {
  let asked;
  model.script("Hello", [
    (request) => {
      asked = request;
      return "Hi";
    },
  ]);
  await (await beginChat(person)).say("Hello", more);
  return asked;
}
const systemPromptFor = async (person, more) => (await requestFor(person, more)).messages[0].content;

test("a person's name, instructions and time zone reach the model, in their chats alone", async () => {
  const person = await addPerson(server);
  const profile = { name: "Ana", instructions: "Answer in Portuguese.", timeZone: "Pacific/Kiritimati" };
  expect(await person.patch("/api/me", profile)).toMatchObject(profile);
  const told = await systemPromptFor(person, { timeZone: "Europe/Paris" });
  for (const fact of Object.values(profile)) expect(told).toContain(fact);
  expect(await systemPromptFor(server.admin)).not.toMatch(/Ana\b|Portuguese|time zone/);

  expect(await person.patch("/api/me", { instructions: "", timeZone: null })).toMatchObject({
    name: "Ana",
    instructions: null,
  });
  expect(await systemPromptFor(person, { timeZone: "Europe/Paris" })).toContain("Europe/Paris");
  await expect(person.patch("/api/me", { timeZone: "Mars/Olympus" })).rejects.toMatchObject({ status: 400 });
});

test("today is the person's own day", async () => {
  const dayIn = async (timeZone) => /Today is (\S+)\./.exec(await systemPromptFor(server.admin, { timeZone }))[1];
  // These two are 25 hours apart, so they never share a date.
  expect(Date.parse(await dayIn("Pacific/Kiritimati"))).toBeGreaterThan(Date.parse(await dayIn("Pacific/Pago_Pago")));
});

test.each([
  ["openai/gpt-oss-20b", "high"],
  ["llama3.1", undefined],
])("%s is sent the reasoning effort %s", async (name, sent) => {
  const settings = { model: name, baseUrl: model.env.OPENAI_BASE_URL, capabilities: ["chat"] };
  const { id } = await server.admin.post("/api/admin/models", settings);
  expect((await requestFor(server.admin, { modelId: id, reasoningEffort: "high" })).reasoning_effort).toBe(sent);
  const { models } = await server.admin.get("/api/models");
  expect(models.find((listed) => listed.id === id).hasReasoningEffort).toBe(Boolean(sent));
});

test("reasoning effort goes by a model's family", () => {
  const able = [
    "o1",
    "o4-mini",
    "gpt-5.1",
    "gpt-oss:20b",
    "claude-sonnet-4-5",
    "anthropic/claude-3.7-sonnet",
    "gemini-2.5-pro",
  ];
  const unable = ["o1-mini", "gpt-4o", "gpt-5-chat-latest", "claude-3-5-haiku", "gemini-2.0-flash", "olmo-2"];
  expect([...able, ...unable].filter((name) => hasReasoningEffort({ model: name }))).toEqual(able);
});

test("pinning and archiving are each member's own, and writing takes a conversation out of the archive", async () => {
  const [owner, viewer] = [await addPerson(server), await addPerson(server)];
  const chat = await beginChat(owner, { title: "Piers", projectId: await addProject(owner, [viewer, "viewer"]) });
  const count = async (person, query = "") => (await person.get(`/api/conversations?${query}`)).conversations.length;

  await viewer.patch(chat.base, { pinned: true });
  await owner.patch(chat.base, { pinned: true });
  expect(await owner.patch(chat.base, { archived: true })).toMatchObject({ pinned: false, archived: true });
  expect([await count(viewer), await count(viewer, "pinned=true"), await count(viewer, "archived=true")]).toEqual([
    1, 1, 0,
  ]);
  expect([await count(owner), await count(owner, "q=pier"), await count(owner, "archived=true")]).toEqual([0, 1, 1]);
  await chat.say("Back again");
  expect(await count(owner)).toBe(1);
});

test("a conversation that a command begins is named after its subject", async () => {
  const file = await server.admin.upload("loads.csv", "x,y\n1,2\n");
  async function titleAfter(name, input) {
    const chat = await beginChat(server.admin);
    await chat.say("", { tool: { name, input } });
    return (await server.admin.get(chat.base)).title;
  }
  expect(await titleAfter("create_artifact", { fileName: "notes.md", text: "a" })).toMatch(/^notes\.md · \w/);
  expect(await titleAfter("inspect_artifact", { artifactId: file.id })).toMatch(/^loads\.csv · \w/);
});
