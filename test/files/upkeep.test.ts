import { expect, test, vi } from "vitest";
import { addPerson, addProject, changeFile, namesIn } from "../support/people.ts";
import { useTestServer } from "../support/test-server.ts";

const server = useTestServer();
const execute = (statement) => server.services.db.execute(statement);

test("a file that is binned before it is indexed, and then restored, is found by its text", async () => {
  const ada = await addPerson(server);
  const { id } = await ada.upload("a.txt", "The foundation rests on clay.");
  await ada.delete(`/api/artifacts/${id}`);
  const waiting = () => execute("select 1 from pgboss.job where name = 'index-text' and state < 'completed'");
  await vi.waitFor(async () => expect(await waiting()).toHaveLength(0), 60_000);
  await ada.post(`/api/artifacts/${id}/restore`);
  await expect.poll(() => namesIn(ada, { q: "clay" }), { timeout: 60_000 }).toEqual(["a.txt"]);
});

test("a step of the sweep that fails holds up no other, and is on record", async () => {
  const ada = await addPerson(server);
  await ada.upload("stuck", "1");
  await ada.delete(`/api/artifacts/${(await ada.upload("binned", "22")).id}`);
  await execute("alter table artifacts add constraint stuck check (file_name <> 'stuck' or purged_at is null)");
  server.advanceClock({ days: 31 });
  await expect(server.admin.post("/api/admin/purge")).rejects.toMatchObject({ status: 500 });
  await execute("alter table artifacts drop constraint stuck");
  expect((await ada.get("/api/me")).usedBytes).toBe(1);
  const [run] = await execute("select error, counts from purge_runs where trigger = 'admin'");
  expect(run).toMatchObject({ error: expect.any(String), counts: { leftoverBlobs: 0 } });
});

test("the list of share links leaves out those that no longer work", async () => {
  const [ada, grace] = [await addPerson(server), await addPerson(server)];
  const projectId = await addProject(ada, [grace, "editor"]);
  const file = await ada.upload("plan", "a", { projectId });
  await grace.post(`/api/artifacts/${file.id}/shares`);
  const listed = async () => (await ada.get("/api/shares")).shares.length;
  for (const disabled of [true, false]) {
    await server.admin.patch(`/api/admin/users/${grace.id}`, { disabled });
    expect(await listed()).toBe(disabled ? 0 : 1);
  }
  for (const to of [null, projectId]) await changeFile(ada, file, { projectId: to });
  expect(await listed()).toBe(0);
});

test("the list of users gives the period that is in force", async () => {
  const { email } = await addPerson(server, { assetRetentionDays: 0 });
  await server.admin.patch("/api/admin/retention", { maxDays: 10 });
  const { users } = await server.admin.get(`/api/admin/users?q=${email}`);
  expect(users).toMatchObject([{ assetRetentionDays: 0, retentionDaysInForce: 10 }]);
});
