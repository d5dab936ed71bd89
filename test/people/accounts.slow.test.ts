import { randomBytes } from "node:crypto";
import { eq } from "drizzle-orm";
import { describe, expect, test } from "vitest";
import { blobs } from "@/db/schema/blobs";
import { PASSWORD, signIn } from "../support/api-client.ts";
import { addPerson, addProject, namesIn, statusAt } from "../support/people.ts";
import { runVitrine } from "../support/spawn-server.ts";
import { ADMIN_EMAIL } from "../support/test-environment.ts";
import { useTestServer } from "../support/test-server.ts";

const server = useTestServer();
const change = ({ id }, changes) => server.admin.patch(`/api/admin/users/${id}`, changes);
const statusOf = async (client) => (await client.request("/api/me")).status;
const statusWith = async (email, password) => statusOf(await signIn(server.url, email, password));

describe("an invitation", () => {
  const invite = async (email, role) => {
    const invitation = await server.admin.post("/api/admin/invitations", { email, role });
    return { ...invitation, token: new URL(invitation.url).searchParams.get("token") };
  };
  const accept = ({ token }, password = PASSWORD) => server.anonymous.post("/api/invitation", { token, password });

  test("makes one account, with the role that it names", async () => {
    const invitation = await invite(" Lin@Example.test", "admin");
    await expect(accept(invitation, "short")).rejects.toMatchObject({ status: 400 });
    const outcomes = await Promise.allSettled([accept(invitation), accept(invitation)]);
    expect(outcomes.flatMap(({ reason }) => reason?.status ?? [])).toEqual([401]);
    const lin = await (await signIn(server.url, "lin@example.test")).get("/api/me");
    expect(lin.role).toBe("admin");
    await expect(invite("lin@example.test")).rejects.toMatchObject({ status: 409 });
    await change(lin, { role: "user" });
  });

  test("ends when it is replaced, withdrawn or 7 days old", async () => {
    const [replaced, old, withdrawn] = [await invite("a@b.test"), await invite("a@b.test"), await invite("c@b.test")];
    await server.admin.delete(`/api/admin/invitations/${withdrawn.id}`);
    for (const dead of [replaced, withdrawn]) await expect(accept(dead)).rejects.toMatchObject({ status: 401 });
    expect((await server.anonymous.get(`/api/invitation?token=${old.token}`)).email).toBe("a@b.test");
    server.advanceClock({ days: 7 });
    await expect(accept(old)).rejects.toMatchObject({ status: 401 });
    expect((await server.admin.get("/api/admin/invitations")).invitations).toEqual([]);
  });
});

test("disabling stops sessions, keys and links; enabling brings back all but the sessions", async () => {
  const ada = await server.admin.addUser();
  const session = await signIn(server.url, ada.email);
  const { id, publicUrl } = await ada.upload("a", "a");
  const { downloadUrl } = await ada.post(`/api/artifacts/${id}/shares`);
  const statuses = () => Promise.all([statusOf(session), statusOf(ada), statusAt(publicUrl), statusAt(downloadUrl)]);
  await change(ada, { disabled: true });
  expect([...(await statuses()), await statusWith(ada.email)]).toEqual([401, 401, 404, 404, 401]);
  await change(ada, { disabled: false });
  expect(await statuses()).toEqual([401, 200, 200, 200]);
});

test("a role holds at once, and the last admin cannot be demoted, disabled or deleted", async () => {
  const ada = await addPerson(server, { role: "admin" });
  await change(ada, { role: "user" });
  await expect(ada.get("/api/admin/users")).rejects.toMatchObject({ status: 403 });
  const last = await server.admin.get("/api/me");
  await expect(change(last, { role: "user" })).rejects.toMatchObject({ status: 409 });
  await expect(change(last, { disabled: true })).rejects.toMatchObject({ status: 409 });
  await expect(server.admin.delete(`/api/admin/users/${last.id}`)).rejects.toMatchObject({ status: 409 });
});

describe("a password", () => {
  test("is changed with the current one, which ends every session", async () => {
    const ada = await server.admin.addUser();
    const session = await signIn(server.url, ada.email);
    const set = (currentPassword) =>
      session.post("/api/me/password", { currentPassword, newPassword: "a new password" });
    await expect(set("wrong")).rejects.toMatchObject({ status: 403 });
    await set(PASSWORD);
    expect([await statusOf(session), await statusWith(ada.email)]).toEqual([401, 401]);
    expect(await statusWith(ada.email, "a new password")).toBe(200);
  });

  test("is set by an admin, and stays out of the audit log", async () => {
    const ada = await addPerson(server);
    await change(ada, { password: "given by an admin" });
    expect(await statusWith(ada.email, "given by an admin")).toBe(200);
    const { events } = await server.admin.get(`/api/admin/audit?q=${ada.email}`);
    expect(events.at(-1)).toMatchObject({ action: "user.changed", actorEmail: ADMIN_EMAIL });
    expect(JSON.stringify(events)).not.toContain("given by");
  });

  test("is reset by a command while the server runs, also after too many attempts", async () => {
    const session = await signIn(server.url, ADMIN_EMAIL);
    await Promise.all(Array.from({ length: 10 }, () => signIn(server.url, ADMIN_EMAIL, "forgotten")));
    expect((await signIn(server.url, ADMIN_EMAIL)).response.status).toBe(429);
    const { code, output } = await runVitrine(["reset-password", ADMIN_EMAIL.toUpperCase()], server.env);
    expect(code).toBe(0);
    expect(await statusWith(ADMIN_EMAIL, /is:\n +(\S+)/.exec(output)[1])).toBe(200);
    expect(await statusOf(session)).toBe(401);
  });

  test("the command names the admins to someone who forgot the address too", async () => {
    const { code, output } = await runVitrine(["reset-password", "who@example.test"], server.env);
    expect([code, output]).toEqual([1, expect.stringContaining(`The admins are: ${ADMIN_EMAIL}`)]);
  });
});

describe("deleting a user", () => {
  const remove = ({ id }, heir) =>
    server.admin.delete(`/api/admin/users/${id}?${heir ? `handOverTo=${heir.id}` : "deleteFiles=true"}`);

  test("removes their files from storage", async () => {
    const ada = await addPerson(server);
    const { publicUrl, sha256 } = await ada.upload("a", randomBytes(100));
    const [{ provider, key }] = await server.services.db.select().from(blobs).where(eq(blobs.sha256, sha256));
    await remove(ada);
    expect([await statusOf(ada), await statusAt(publicUrl)]).toEqual([401, 404]);
    expect(await (await server.services.storage(provider)).stat(key)).toBeFalsy();
  });

  test("is refused, with nothing changed, until it is said what becomes of their files", async () => {
    const [ada, grace] = [await addPerson(server), await addPerson(server)];
    const projectId = await addProject(ada, [grace, "editor"]);
    await ada.post("/api/projects", { name: "Alone" });
    await ada.upload("late", "a", { projectId });
    await expect(server.admin.delete(`/api/admin/users/${ada.id}`)).rejects.toThrow(/409.*has a file.*handOverTo/);
    expect([await statusOf(ada), await namesIn(grace)]).toEqual([200, ["late"]]);
    const { projects, ...counts } = await server.admin.get(`/api/admin/users/${ada.id}/deletion`);
    expect(counts).toEqual({ files: 1, projectFiles: 1 });
    expect(projects.toSorted((a, b) => a.name.localeCompare(b.name))).toEqual([
      { name: "Alone", newOwner: null },
      { name: "Bridge", newOwner: grace.email },
    ]);
    await server.admin.delete(`/api/admin/users/${grace.id}`);
  });

  test("leaves the versions that they added to another's document", async () => {
    const [ada, grace] = [await addPerson(server), await addPerson(server)];
    const first = await grace.upload("plan", "1", { projectId: await addProject(grace, [ada, "editor"]) });
    const second = await ada.upload("plan", "22", { replaces: first.id });
    await remove(ada);
    expect([String(await grace.download(second.id)), (await grace.get("/api/me")).usedBytes]).toEqual(["22", 3]);
  });

  test("hands over their live files, counting once what the heir has already", async () => {
    const [ada, heir] = [await addPerson(server), await addPerson(server)];
    const [equal, own] = [await ada.upload("equal", "12345"), await ada.upload("own", "123")];
    await ada.delete(`/api/artifacts/${(await ada.upload("binned", "1")).id}`);
    await heir.upload("had", "12345");
    await remove(ada, heir);
    await server.admin.post("/api/admin/purge");
    expect([await namesIn(heir), await namesIn(heir, { deleted: true })]).toEqual([["had", "own", "equal"], []]);
    expect(`${await heir.download(equal.id)} ${await heir.download(own.id)}`).toBe("12345 123");
    expect((await heir.get("/api/me")).usedBytes).toBe(8);
  });

  test("changes nothing when the files do not fit the heir's quota", async () => {
    const [ada, heir] = [await addPerson(server), await addPerson(server, { quotaBytes: 2 })];
    await ada.upload("a", "123");
    await expect(remove(ada, heir)).rejects.toThrow(/needs a quota of 3 bytes/);
    expect([await namesIn(ada), await namesIn(heir)]).toEqual([["a"], []]);
  });

  test("leaves their project and its conversations to the next member", async () => {
    const [ada, viewer, editor] = [await addPerson(server), await addPerson(server), await addPerson(server)];
    const projectId = await addProject(ada, [viewer, "viewer"], [editor, "editor"]);
    const { id } = await ada.post("/api/conversations", { projectId });
    await remove(ada);
    expect((await editor.get(`/api/projects/${projectId}`)).role).toBe("owner");
    expect((await viewer.get(`/api/conversations/${id}`)).id).toBe(id);
  });
});
