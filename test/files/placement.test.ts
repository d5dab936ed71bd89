import { globSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { beforeEach, describe, expect, test } from "vitest";
import { zipEntry } from "../support/documents.ts";
import { addPerson, addProject, changeFile, metadataOf, namesIn } from "../support/people.ts";
import { scratchFiles } from "../support/scratch-files.ts";
import { useTestServer } from "../support/test-server.ts";

const server = useTestServer();
const scratch = scratchFiles();
let ada;
let grace;
let projectId;
let file;
beforeEach(async () => {
  [ada, grace] = [await addPerson(server), await addPerson(server)];
  projectId = await addProject(ada, [grace, "editor"]);
  file = await ada.upload("plan", "The plan", { projectId });
});
const inDays = (days) => new Date(server.services.now().getTime() + days * 86_400_000).toISOString();
const setRole = ({ id }, role) =>
  ada[role ? "patch" : "delete"](`/api/projects/${projectId}/members/${id}`, role ? { role } : undefined);
const edit = (person, { id }, more) => person.upload("plan", crypto.randomUUID(), { replaces: id, ...more });
const begin = async (person, fields) => (await person.post("/api/conversations", fields)).id;
const write = (person, id, more) => person.say(id, "List", { tool: { name: "list_artifacts", input: {} }, ...more });
const refusal = (call) => call.then(() => "allowed").catch(({ status }) => status);
const auditOf = async ({ email }) => (await server.admin.get(`/api/admin/audit?q=${email}`)).events;

test("only placement sets a file's project, conversation, owner, pin or expiry", () => {
  const sources = globSync("lib/**/*.ts", { exclude: ["**/*.test.ts", "lib/artifacts/placement{.ts,/**}"] });
  const setsThem =
    /\.update\(artifacts\)\s*\.set\([^;]*?\b(projectId|conversationId|ownerId|pinned|expiresAt)\b[^;]*?\.where/;
  const offends = (text) => setsThem.test(text) || /from "[^"]*\/placement\/|update artifacts set/.test(text);
  expect(offends(readFileSync("lib/artifacts/placement/moving.ts", "utf8"))).toBe(true);
  expect(sources.filter((name) => offends(readFileSync(name, "utf8")))).toEqual([]);
});

describe("the pin and the expiry", () => {
  test("an editor can make another's file stay longer, but not go sooner", async () => {
    expect(await refusal(changeFile(grace, file, { expiresAt: inDays(1) }))).toBe(403);
    await changeFile(grace, file, { expiresAt: inDays(90) });
    await changeFile(grace, file, { pinned: true });
    for (const sooner of [{ pinned: false }, { expiresAt: inDays(900) }, { pinned: false, expiresAt: null }]) {
      expect(await refusal(changeFile(grace, file, { ...sooner, fileName: "renamed" }))).toBe(403);
    }
    expect(await metadataOf(ada, file)).toMatchObject({ pinned: true, expiresAt: null, fileName: "plan" });
  });

  test("a project owner can, and it is audited; nobody can name a past date", async () => {
    const hers = await changeFile(grace, await grace.upload("hers", "a", { projectId }), { pinned: true });
    expect(await refusal(changeFile(grace, hers, { expiresAt: inDays(-1) }))).toBe(400);
    await changeFile(ada, hers, { pinned: false });
    await changeFile(ada, hers, { expiresAt: inDays(1) });
    const events = (await auditOf(ada)).filter(({ target }) => target === hers.id);
    expect(events.map(({ action }) => action).sort()).toEqual(["file.expiry_shortened", "file.unpinned"]);
  });

  test("a new version has the pin, and its maker cannot take it from the document", async () => {
    await changeFile(ada, file, { pinned: true });
    const second = await edit(grace, file);
    expect(second).toMatchObject({ pinned: true, expiresAt: null });
    expect(await refusal(changeFile(grace, second, { pinned: false }))).toBe(403);
    await changeFile(ada, second, { pinned: false });
    expect((await metadataOf(ada, file)).pinned).toBe(false);
    await changeFile(ada, file, { pinned: true });
    expect((await metadataOf(ada, second)).pinned).toBe(true);
  });

  test("a new version does not expire before the one that it follows", async () => {
    await grace.patch("/api/me", { assetRetentionDays: 1 });
    expect((await edit(grace, file)).expiresAt).toBe(file.expiresAt);
  });

  test("an owner is told which of their own files go within three days", async () => {
    await changeFile(ada, file, { expiresAt: inDays(2.9) });
    await changeFile(ada, await ada.upload("later", "a"), { expiresAt: inDays(3.1) });
    expect(await ada.get("/api/library/expiring")).toMatchObject({ total: 1, files: [{ id: file.id }] });
    expect(await grace.get("/api/library/expiring")).toEqual({ total: 0, files: [] });
  });

  test("restoring an expired file says that it has expired", async () => {
    server.advanceClock({ days: 31 });
    expect(await refusal(ada.post(`/api/artifacts/${file.id}/restore`))).toBe(410);
  });
});

describe.each([[null], ["viewer"]])("an editor whose role becomes %s", (role) => {
  test("edits and restores their old files in private", async () => {
    const [hers, binned] = [
      await grace.upload("plan", "a", { projectId }),
      await grace.upload("b", "b", { projectId }),
    ];
    await setRole(grace, role);
    await ada.delete(`/api/artifacts/${binned.id}`);
    const made = [
      await edit(grace, hers),
      await grace.post(`/api/artifacts/${hers.id}/restore-version`),
      (await grace.tool("create_artifact", { fileName: "a", text: "a", replaces: hers.id })).artifacts[0],
      await grace.post(`/api/artifacts/${binned.id}/restore`),
    ];
    for (const one of made) expect(await refusal(metadataOf(ada, one))).toBe(404);
  });

  test("leaves their versions with the document", async () => {
    const second = await edit(grace, file);
    expect(await refusal(changeFile(grace, second, { projectId: null }))).toBe(403);
    await setRole(grace, role);
    const status = role ? 403 : 404;
    expect(await refusal(changeFile(grace, second, { projectId: null }))).toBe(status);
    expect(await refusal(grace.delete(`/api/artifacts/${second.id}`))).toBe(status);
    expect(await refusal(grace.download(second.id))).toBe(role ? "allowed" : 404);
    expect(await metadataOf(ada, second)).toMatchObject({ ownerId: ada.id, projectId });
    expect((await grace.get("/api/me")).usedBytes).toBe(0);
  });

  test("keeps to themselves an upload that was under way", async () => {
    async function* slowly() {
      yield "begun";
      const pending = () => server.services.db.execute("select 1 from blobs where state = 'pending'");
      for (let tries = 0; tries < 20 && (await pending()).length === 0; tries++) await sleep(25);
      await setRole(grace, role);
      yield "ended";
    }
    const body = ReadableStream.from(slowly()).pipeThrough(new TextEncoderStream());
    await grace.upload("late", body, { projectId }).catch(() => {});
    expect(await namesIn(ada)).toEqual(["plan"]);
  });
});

describe("a document", () => {
  test("stays in its project when it is edited from a chat of another, which its members are not told of", async () => {
    const other = await addProject(grace);
    const conversationId = await begin(grace, { projectId: other });
    const input = { fileName: "plan", text: "2", replaces: file.id };
    const [second] = (await grace.tool("create_artifact", input, { conversationId })).artifacts;
    expect(await metadataOf(ada, second)).toMatchObject({ projectId, version: 2, conversationId: null });
    expect(await refusal(edit(grace, file, { projectId: other }))).toBe(400);
    await grace.delete(`/api/conversations/${conversationId}`);
    expect((await metadataOf(ada, second)).state).toBe("ready");
  });

  test("moves with all its versions", async () => {
    await changeFile(ada, await edit(ada, file), { projectId: null });
    expect(await namesIn(grace)).toEqual([]);
  });

  test("refuses a save over a newer version when asked to, also of two at once", async () => {
    const outcomes = await Promise.all([ada, grace].map((person) => refusal(edit(person, file, { ifNewest: true }))));
    expect(outcomes.sort()).toEqual([409, "allowed"]);
  });

  test("says so when a tool's new version passes over a later one", async () => {
    const rewrite = () => ada.tool("create_artifact", { fileName: "plan", text: "a", replaces: file.id });
    expect([(await rewrite()).notes, (await rewrite()).notes]).toEqual([
      undefined,
      [expect.stringMatching(/version 1/)],
    ]);
  });

  test("does not name a source that its reader cannot see", async () => {
    const made = await ada.upload("made", "a", { projectId, derivedFrom: (await ada.upload("secret", "s")).id });
    expect([made.derivedFrom.length, (await metadataOf(grace, made)).derivedFrom]).toEqual([1, []]);
  });

  test.each([
    ["pinned", (upload) => changeFile(ada, upload, { pinned: true })],
    ["shared", ({ id }) => ada.post(`/api/artifacts/${id}/shares`)],
    ["edited", (upload) => edit(ada, upload)],
    ["sent", async ({ id }) => write(ada, await begin(ada), { artifactIds: [id] })],
  ])("is not taken back as an unused upload once it is %s", async (_, use) => {
    const [used, unused] = [await ada.upload("used", "a"), await ada.upload("unused", "b")];
    await use(used);
    const discard = ({ id }) => refusal(ada.delete(`/api/artifacts/${id}?ifUnused=true`));
    expect([await discard(used), await discard(unused)]).toEqual([409, "allowed"]);
    expect(await namesIn(ada, { deleted: true })).toEqual(["unused"]);
  });
});

describe("a conversation", () => {
  test("leaves a project's file that was attached to it, whatever the sender claims", async () => {
    const id = await begin(ada);
    await write(ada, id, { artifactIds: [file.id], uploadedIds: [file.id] });
    await ada.delete(`/api/conversations/${id}`);
    expect(await namesIn(grace)).toEqual(["plan"]);
  });

  test("does not pass a file on to a chat that its owner cannot see", async () => {
    const [hers, his] = [await begin(ada, { projectId }), await begin(grace)];
    const made = await ada.upload("made", "a", { conversationId: hers });
    await grace.post(`/api/conversations/${his}/artifacts`, { artifact_id: made.id });
    await ada.delete(`/api/conversations/${hers}`);
    expect((await metadataOf(ada, made)).conversationId).toBeNull();
  });

  test("names, in its messages and its export, no file that the reader cannot see", async () => {
    const id = await begin(ada, { projectId });
    const secret = await ada.upload("salaries", "a");
    await write(ada, id, { tool: { name: "list_artifacts", input: { scope: "library" } }, artifactIds: [file.id] });
    await changeFile(ada, file, { projectId: null });
    const textFor = async (person) => {
      const zip = scratch(Buffer.from(await (await person.request(`/api/conversations/${id}/export`)).arrayBuffer()));
      return JSON.stringify(await person.get(`/api/conversations/${id}/messages`)) + zipEntry(zip, "conversation.*");
    };
    const named = (text) => [secret.id, file.id, "salaries"].filter((mark) => text.includes(mark));
    expect([named(await textFor(ada)).length, named(await textFor(grace))]).toEqual([3, []]);
  });

  test("needs a project owner to move, delete or cut short once others have written in it", async () => {
    const id = await begin(grace, { projectId });
    await write(grace, id);
    await grace.patch(`/api/conversations/${id}`, { projectId: null });
    await grace.patch(`/api/conversations/${id}`, { projectId });
    const isAlone = async (person) => (await person.get(`/api/conversations/${id}`)).isYoursAlone;
    expect([await isAlone(grace), await isAlone(ada)]).toEqual([true, false]);
    await write(ada, id);
    expect(await isAlone(grace)).toBe(false);
    const { messages } = await grace.get(`/api/conversations/${id}/messages`);
    expect(messages.filter(({ role }) => role === "user").map(({ author }) => author)).toEqual([undefined, ada.email]);
    const [first] = messages;
    expect([
      await refusal(grace.patch(`/api/conversations/${id}`, { projectId: null })),
      await refusal(write(grace, id, { replaces: first.id })),
      await refusal(grace.delete(`/api/conversations/${id}`)),
      await refusal(ada.delete(`/api/conversations/${id}`)),
    ]).toEqual([403, 403, 403, "allowed"]);
  });
});
