import { randomBytes } from "node:crypto";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startScriptedModel } from "../../e2e/support/scripted-model.ts";
import { picture } from "../support/channels/media.ts";
import { addPerson } from "../support/people.ts";
import { useTestServer } from "../support/test-server.ts";

const model = await startScriptedModel();
const server = useTestServer(model.env);
afterAll(() => model.mock.stop());

// To noon, so that no day ends in the middle of a test.
beforeAll(() => server.advanceClock({ minutes: 2160 - ((Date.now() / 60_000) % 1440) }));

test("storage is reported by day and by user, without a file's name", async () => {
  const [ada, grace] = [await addPerson(server, { quotaBytes: 9000 }), await addPerson(server)];
  await ada.upload("private.bin", randomBytes(1000));
  await server.admin.get("/api/admin/storage");
  server.advanceClock({ days: 1 });
  await grace.upload("private.bin", randomBytes(3000));

  const report = await server.admin.get("/api/admin/storage?days=2");
  expect(report).toMatchObject({
    storedBytes: 4000,
    files: 2,
    history: [{ storedBytes: 1000 }, { storedBytes: 4000 }],
    largestUsers: [
      { email: grace.email, usedBytes: 3000 },
      { email: ada.email, usedBytes: 1000, quotaBytes: 9000 },
    ],
  });
  expect(JSON.stringify(report)).not.toContain("private");
});

test("replies and images are counted by user, and stop at a daily limit until the next day", async () => {
  const ada = await addPerson(server);
  await server.admin.patch(`/api/admin/users/${ada.id}`, { dailyReplyLimit: 1, dailyImageLimit: 2 });
  model.draws(await picture().png().toBuffer());
  const { id } = await ada.post("/api/conversations");
  await ada.say(id, "Hello");
  await expect(ada.say(id, "Again")).rejects.toThrow(/429 .* daily limit of 1 replies/);
  const drawings = await Promise.allSettled([1, 2, 3].map(() => ada.tool("generate_image", { prompt: "A bridge" })));
  expect(drawings.flatMap(({ reason }) => reason?.status ?? [])).toEqual([429]);

  server.advanceClock({ days: 1 });
  await ada.say(id, "Good morning");
  const { users, days } = await server.admin.get("/api/admin/usage?days=7");
  expect(users).toMatchObject([{ email: ada.email, replies: 2, images: 2, repliesToday: 1, imagesToday: 0 }]);
  expect(days.map(({ replies, images }) => [replies, images])).toEqual([
    [1, 2],
    [1, 0],
  ]);
  expect(await ada.get("/api/me/usage")).toMatchObject({ repliesToday: 1, dailyReplyLimit: 1 });
});

test("the audit log pages through every event once, and names files by id", async () => {
  const ada = await addPerson(server);
  const { id } = await ada.upload("private.txt", "a");
  await Promise.all(Array.from({ length: 7 }, () => ada.post(`/api/artifacts/${id}/shares`)));
  const events = [];
  let cursor = "";
  do {
    const page = await server.admin.get(`/api/admin/audit?q=${ada.email}&limit=3&cursor=${cursor}`);
    events.push(...page.events);
    cursor = page.nextCursor;
  } while (cursor);
  expect(events).toMatchObject(Array(7).fill({ action: "share.created", target: id }));
  expect(new Set(events.map((event) => event.id)).size).toBe(7);
  expect(JSON.stringify(events)).not.toContain("private");
});
