import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { startScriptedModel } from "../../e2e/support/scripted-model.ts";
import { addPerson, addProject, changeFile, metadataOf, namesIn, statusAt } from "../support/people.ts";
import { useTestServer } from "../support/test-server.ts";

const model = await startScriptedModel();
const server = useTestServer(model.env);
afterAll(() => model.mock.stop());

let ada;
beforeEach(async () => {
  ada = await addPerson(server);
});
const upload = (name, place) => ada.upload(name, name, place);
const remove = ({ id }, query = "") => ada.delete(`/api/artifacts/${id}${query}`);
const restore = ({ id }) => ada.post(`/api/artifacts/${id}/restore`);
const usedBytes = async () => (await ada.get("/api/me")).usedBytes;
const inBin = (client = ada) => namesIn(client, { deleted: true });

describe("the bin", () => {
  test("holds a file for 7 days, and frees its space after them", async () => {
    const [kept, lost] = [await upload("kept"), await upload("lost!")];
    await Promise.all([remove(kept), remove(lost)]);
    expect([await namesIn(ada), await inBin(), await usedBytes()]).toEqual([[], ["lost!", "kept"], 9]);

    server.advanceClock({ days: 6 });
    await server.admin.post("/api/admin/purge");
    await restore(kept);
    server.advanceClock({ days: 1 });
    await server.admin.post("/api/admin/purge");
    await expect(restore(lost)).rejects.toMatchObject({ status: 404 });
    expect([String(await ada.download(kept.id)), await inBin(), await usedBytes()]).toEqual(["kept", [], 4]);
  });

  test("restoring does not publish a file again, and renews a period that ran out meanwhile", async () => {
    const file = await upload("a");
    const { downloadUrl } = await ada.post(`/api/artifacts/${file.id}/shares`);
    server.advanceClock({ days: 29 });
    await remove(file);
    server.advanceClock({ days: 2 });
    expect((await restore(file)).state).toBe("ready");
    expect(await statusAt(downloadUrl)).toBe(404);
  });

  test('"delete now" and emptying free the space at once, and each is one line in the audit log', async () => {
    const files = [await upload("a"), await upload("bb"), await upload("cccc")];
    await remove(files[0], "?permanent=true");
    await remove(files[1]);
    expect(await ada.delete("/api/library/bin")).toEqual({ purged: 1 });
    expect([await inBin(), await usedBytes()]).toEqual([[], 4]);
    const { events } = await server.admin.get(`/api/admin/audit?q=${ada.email}`);
    expect(events.map(({ action }) => action)).toEqual(["bin.emptied", "file.deleted", "file.purged"]);
  });
});

describe("deleting a conversation", () => {
  const begin = async (fields) => (await ada.post("/api/conversations", fields)).id;
  const link = (conversationId, { id }) =>
    ada.post(`/api/conversations/${conversationId}/artifacts`, { artifact_id: id });

  test("removes what only it used, and leaves what is pinned, reused, shared or from the library", async () => {
    const [conversationId, other] = [await begin(), await begin()];
    const place = { conversationId };
    const fromLibrary = await upload("library");
    const share = async (name, json) => ada.post(`/api/artifacts/${(await upload(name, place)).id}/shares`, json);
    await share("once shared", { expiresAt: new Date(server.services.now().getTime() + 60_000) });
    await share("shared");
    await changeFile(ada, await upload("pinned", place), { pinned: true });
    await link(other, await upload("reused", place));
    await ada.tool("create_artifact", { fileName: "made", text: "made" }, place);
    server.advanceClock({ minutes: 2 });
    const uploadedIds = [(await upload("attached")).id];
    await ada.say(conversationId, "Read these", { artifactIds: [fromLibrary.id, ...uploadedIds], uploadedIds });

    await ada.delete(`/api/conversations/${conversationId}`);
    expect(await inBin()).toEqual(["attached", "made", "once shared"]);
    await ada.delete(`/api/conversations/${other}`);
    expect(await namesIn(ada)).toEqual(["pinned", "shared", "library"]);
  });

  test("takes no file that the caller could not delete", async () => {
    const [grace, lin] = [await addPerson(server), await addPerson(server)];
    const conversationId = await begin({ projectId: await addProject(lin, [ada, "editor"], [grace, "editor"]) });
    const hers = await grace.upload("hers", "hers", { conversationId });
    await upload("mine", { conversationId });
    await ada.delete(`/api/conversations/${conversationId}`);
    expect([await inBin(), (await metadataOf(grace, hers)).state]).toEqual([["mine"], "ready"]);
  });
});
