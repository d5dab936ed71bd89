import { beforeEach, describe, expect, test } from "vitest";
import { addPerson, changeFile, metadataOf, namesIn, statusAt } from "../support/people.ts";
import { useTestServer } from "../support/test-server.ts";

const server = useTestServer({ Artifacts__DefaultRetentionDays: "20" });
const DAY_MS = 86_400_000;
const setPolicy = (changes) => server.admin.patch("/api/admin/retention", changes);
const inDays = (days) => new Date(server.services.now().getTime() + days * DAY_MS).toISOString();
const daysLeft = ({ expiresAt }) => expiresAt && Math.round((Date.parse(expiresAt) - server.services.now()) / DAY_MS);

let ada;
const upload = (name = "a.txt") => ada.upload(name, name);
const daysLeftOf = (files) => Promise.all(files.map(async (file) => daysLeft(await metadataOf(ada, file))));
const preview = () => server.admin.get(`/api/admin/retention/preview?userId=${ada.id}`);
const apply = () => server.admin.post("/api/admin/retention/apply", { userId: ada.id });

beforeEach(async () => {
  ada = await addPerson(server);
  await setPolicy({ defaultDays: null, maxDays: null, allowPinning: true });
});

test.each([
  [{}, null, 20],
  [{ defaultDays: 5 }, null, 5],
  [{ defaultDays: 0 }, null, null],
  [{ defaultDays: 5 }, 90, 90],
  [{ defaultDays: 5 }, 0, null],
  [{ maxDays: 10 }, null, 10],
  [{ maxDays: 10 }, 3, 3],
  [{ maxDays: 10 }, 0, 10],
])("under the policy %j, a preference of %s keeps a file for %s days", async (policy, assetRetentionDays, days) => {
  await setPolicy(policy);
  expect(await ada.patch("/api/me", { assetRetentionDays })).toMatchObject({ assetRetentionDays: days ?? 0 });
  const { artifacts } = await ada.tool("create_artifact", { fileName: "made.md", text: "made" });
  expect([await upload(), ...artifacts].map(daysLeft)).toEqual([days, days]);
});

test.each([-1, 1.5, "7", 36_501])("a period of %j is refused", async (days) => {
  await expect(ada.patch("/api/me", { assetRetentionDays: days })).rejects.toMatchObject({ status: 400 });
  await expect(setPolicy({ defaultDays: days })).rejects.toMatchObject({ status: 400 });
});

test("an admin sets one user's period", async () => {
  await server.admin.patch(`/api/admin/users/${ada.id}`, { assetRetentionDays: 2 });
  expect(daysLeft(await upload())).toBe(2);
  expect((await server.admin.get("/api/me")).assetRetentionDays).toBe(20);
});

test("pages by expiry give each file once, soonest first, also when the last one seen is then pinned", async () => {
  const grace = await server.admin.addUser();
  const soon = inDays(1);
  for (const [name, expiresAt] of Object.entries({
    e: inDays(5),
    a: soon,
    never: null,
    d: inDays(2),
    b: soon,
    c: soon,
  })) {
    await changeFile(grace, await grace.upload(name, name), { expiresAt });
  }
  const pages = [];
  for (let query = ""; query !== undefined; ) {
    const { artifacts, nextCursor } = await grace.get(`/api/artifacts?order=expiry&limit=2${query}`);
    pages.push(artifacts.map(({ fileName }) => fileName).join(""));
    await changeFile(grace, artifacts.at(-1), { pinned: true });
    query = nextCursor ? `&cursor=${nextCursor}` : undefined;
  }
  expect(pages).toEqual(["ab", "cd", "e"]);
});

test("a file is gone from the moment of its expiry, before any purge, and cannot be pinned back", async () => {
  const [soon, pinned] = [await upload("soon.txt"), await upload("pinned.txt")];
  await upload("later.txt");
  await changeFile(ada, soon, { expiresAt: inDays(1) });
  await changeFile(ada, pinned, { pinned: true });
  const { downloadUrl } = await ada.post(`/api/artifacts/${soon.id}/shares`);
  expect(await namesIn(ada, { expiresWithinDays: 7 })).toEqual(["soon.txt"]);

  server.advanceClock({ days: 1 });
  await expect(ada.download(soon.id)).rejects.toMatchObject({ status: 410 });
  await expect(changeFile(ada, soon, { pinned: true })).rejects.toMatchObject({ status: 410 });
  await expect(server.admin.download(soon.id)).rejects.toMatchObject({ status: 404 });
  expect(await statusAt(downloadUrl)).toBe(410);
  server.advanceClock({ days: 400 });
  expect(await namesIn(ada)).toEqual(["pinned.txt"]);
  expect(daysLeft(await changeFile(ada, pinned, { pinned: false }))).toBe(20);
});

test("a maximum holds for a custom expiry too", async () => {
  await setPolicy({ maxDays: 10 });
  const file = await upload();
  await expect(changeFile(ada, file, { expiresAt: inDays(11) })).rejects.toThrow(/at most 10 days/);
  await expect(changeFile(ada, file, { expiresAt: null })).rejects.toThrow(/at most 10 days/);
  expect(daysLeft(await changeFile(ada, file, { expiresAt: inDays(9) }))).toBe(9);
});

test("with pinning forbidden, no way keeps a file for ever, and an old pin can still be taken off", async () => {
  const [file, pinned] = [await upload(), await upload()];
  await changeFile(ada, pinned, { pinned: true });
  await setPolicy({ allowPinning: false });
  await expect(changeFile(ada, file, { pinned: true })).rejects.toMatchObject({ status: 403 });
  await expect(changeFile(ada, file, { expiresAt: null })).rejects.toMatchObject({ status: 403 });
  expect((await ada.post("/api/library/bulk", { action: "pin", ids: [file.id] })).done).toEqual([]);
  expect(daysLeft(await changeFile(ada, pinned, { pinned: false }))).toBe(20);
});

describe("applying a policy to existing files", () => {
  test("changes as many as the preview said, and gives overdue files a day", async () => {
    const old = await upload();
    server.advanceClock({ days: 10 });
    const files = [old, await upload(), await upload(), await upload()];
    await changeFile(ada, files[2], { pinned: true });
    await changeFile(ada, files[3], { expiresAt: inDays(100) });
    const others = await server.admin.upload("b.txt", "b");

    await setPolicy({ defaultDays: 5 });
    expect(await preview()).toEqual({ affected: 2, shortened: 2, overdue: 1, unpinned: 0 });
    expect(await daysLeftOf(files)).toEqual([10, 20, null, 100]);
    expect(await apply()).toEqual({ changed: 2 });
    expect(await daysLeftOf(files)).toEqual([1, 5, null, 100]);
    expect((await preview()).affected).toBe(0);
    expect(daysLeft(await metadataOf(server.admin, others))).toBe(20);

    await setPolicy({ maxDays: 30, allowPinning: false });
    expect(await preview()).toMatchObject({ affected: 2, unpinned: 1 });
    await apply();
    expect(await daysLeftOf(files)).toEqual([1, 5, 5, 30]);
  });

  test("lengthens too, but brings back nothing that has expired", async () => {
    const expired = await upload();
    server.advanceClock({ days: 21 });
    const live = await upload();
    await setPolicy({ defaultDays: 0 });
    expect(await preview()).toMatchObject({ affected: 1, shortened: 0 });
    await apply();
    expect(await daysLeftOf([live])).toEqual([null]);
    await expect(ada.download(expired.id)).rejects.toMatchObject({ status: 410 });
  });
});
