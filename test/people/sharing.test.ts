import { beforeEach, describe, expect, test } from "vitest";
import { addPerson, addProject, changeFile, metadataOf, namesIn, statusAt } from "../support/people.ts";
import { useTestServer } from "../support/test-server.ts";

const server = useTestServer();
let ada;
let grace;
let projectId;
let file;
beforeEach(async () => {
  [ada, grace] = [await addPerson(server), await addPerson(server)];
  projectId = await addProject(ada, [grace, "editor"]);
  file = await ada.upload("plan.txt", "The plan", { projectId });
});
const share = (client, json, { id } = file) => client.post(`/api/artifacts/${id}/shares`, json);
const listed = async (client) => (await client.get("/api/shares")).shares.map(({ id }) => id);
const inDays = (days) => new Date(server.services.now().getTime() + days * 86_400_000);
const member = ({ id }) => `/api/projects/${projectId}/members/${id}`;

describe("a share link", () => {
  test("gives a visitor the file, and nothing of its owner or whereabouts", async () => {
    const { url, downloadUrl } = await share(ada);
    const shown = await server.anonymous.get(`/api/shared?token=${url.split("/").pop()}`);
    expect(shown).toMatchObject({ fileName: "plan.txt", publicUrl: downloadUrl });
    expect(JSON.stringify(shown)).not.toMatch(new RegExp(`${ada.id}|${projectId}`));
    expect(await (await fetch(downloadUrl)).text()).toBe("The plan");
  });

  test("ends when it expires or is revoked, and the others go on", async () => {
    const links = [await share(ada, { expiresAt: inDays(1) }), await share(grace), await share(ada)];
    expect((await listed(ada)).sort()).toEqual(links.map(({ id }) => id).sort());
    await ada.delete(`/api/shares/${links[1].id}`);
    server.advanceClock({ days: 1 });
    expect(await Promise.all(links.map(({ downloadUrl }) => statusAt(downloadUrl)))).toEqual([401, 404, 200]);
    expect(await listed(ada)).toEqual([links[2].id]);
    await expect(share(ada, { expiresAt: inDays(-1) })).rejects.toThrow(/in the future/);
  });

  test("does not keep its file from expiring, as a pin does", async () => {
    const pinned = await changeFile(ada, await ada.upload("b", "b"), { pinned: true });
    const links = [await share(ada), await share(ada, {}, pinned)];
    server.advanceClock({ days: 30 });
    expect(await Promise.all(links.map(({ downloadUrl }) => statusAt(downloadUrl)))).toEqual([410, 200]);
  });

  test("stays with the version that was shared", async () => {
    const { downloadUrl } = await share(ada);
    await ada.upload("plan.txt", "Another plan", { replaces: file.id });
    expect(await (await fetch(downloadUrl)).text()).toBe("The plan");
  });
});

describe("a project", () => {
  test("removing a member ends their access and links, and their return revives no share link", async () => {
    const { id: conversationId } = await grace.post("/api/conversations", { projectId });
    const hers = await grace.upload("hers.txt", "Hers", { conversationId });
    const [signed, shared, owners] = [await metadataOf(grace, file), await share(grace), await share(ada)];
    await ada.delete(member(grace));

    expect(await Promise.all([signed.url, signed.publicUrl, shared.downloadUrl].map(statusAt))).toEqual([
      404, 404, 404,
    ]);
    await expect(grace.get(`/api/conversations/${conversationId}`)).rejects.toMatchObject({ status: 404 });
    expect([await namesIn(grace), String(await ada.download(hers.id))]).toEqual([["hers.txt"], "Hers"]);
    await ada.post(`/api/projects/${projectId}/members`, { email: grace.email, role: "editor" });
    expect([await statusAt(shared.downloadUrl), await statusAt(owners.downloadUrl)]).toEqual([404, 200]);
  });

  test("an editor who becomes a viewer loses their share links, and keeps reading", async () => {
    const { downloadUrl } = await share(grace);
    await ada.patch(member(grace), { role: "viewer" });
    expect([await statusAt(downloadUrl), String(await grace.download(file.id))]).toEqual([404, "The plan"]);
  });

  test("keeps an owner, also when two step down at once", async () => {
    await expect(ada.delete(member(ada))).rejects.toMatchObject({ status: 409 });
    await ada.patch(member(grace), { role: "owner" });
    const outcomes = await Promise.allSettled([ada, grace].map((owner) => owner.delete(member(owner))));
    expect(outcomes.flatMap(({ reason }) => reason?.status ?? [])).toEqual([409]);
  });

  test("takes in a conversation with its files", async () => {
    const { id } = await grace.post("/api/conversations");
    const moved = await grace.upload("moved.txt", "Moved", { conversationId: id });
    await grace.patch(`/api/conversations/${id}`, { projectId });
    expect((await ada.get(`/api/conversations/${id}/artifacts`)).artifacts).toMatchObject([{ artifact_id: moved.id }]);
  });

  test("when it is deleted, each keeps what they made", async () => {
    const { id: conversationId } = await grace.post("/api/conversations", { projectId });
    await grace.upload("hers.txt", "Hers", { conversationId });
    await ada.delete(`/api/projects/${projectId}`);
    expect([await namesIn(ada), await namesIn(grace)]).toEqual([["plan.txt"], ["hers.txt"]]);
    expect((await grace.get("/api/conversations")).conversations).toMatchObject([{ id: conversationId }]);
    expect((await ada.get("/api/conversations")).conversations).toEqual([]);
  });
});
