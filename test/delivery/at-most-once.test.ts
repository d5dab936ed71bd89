import { expect, onTestFinished, test } from "vitest";
import { apiClient } from "../support/api-client.ts";
import { metaError } from "../support/channels/fake-meta.ts";
import { Refused } from "../support/channels/fake-service.ts";
import { xError } from "../support/channels/fake-x.ts";
import { PHONE, settled } from "../support/channels/sender.ts";
import { useChannels } from "../support/channels/use-channels.ts";
import { startTestServer } from "../support/test-server.ts";

const { server, fakes, person } = useChannels();
const MESSAGES = /POST .*\/messages/;
const sentWith = (caption) => fakes.meta.messages.filter((message) => message.caption === caption);
const twenty = (make) => Array.from({ length: 20 }, (_, index) => make(index));

test("20 approvals at once, at two servers, send one message", async () => {
  const other = await startTestServer(server.env);
  onTestFinished(() => other.stop({ keepData: true }));
  const ada = await person("whatsapp_business");
  const clients = [ada, apiClient(other.url, ada.key)];
  const action = await ada.askToSendPicture({ caption: "Once" });

  const responses = await Promise.all(
    twenty((i) => clients[i % 2].request(`/api/actions/${action.id}/approve`, { json: {} })),
  );
  expect(responses.map(({ status }) => status).sort()).toEqual([200, ...Array(19).fill(409)]);
  expect((await settled(ada, action)).status).toBe("sent");
  expect(sentWith("Once")).toHaveLength(1);
});

test("20 posts approved at once each go out once, with one refresh of X's token", async () => {
  const ada = await person("x_twitter", { settings: fakes.x.oauth2Settings() });
  const asked = await Promise.all(twenty((i) => ada.ask("x_twitter__post_tweet", { text: `Post ${i}` })));
  const ended = await Promise.all(asked.map((action) => ada.approved(action)));
  expect(ended.map(({ status }) => status)).toEqual(twenty(() => "sent"));
  expect([fakes.x.calls(/2\/tweets/).length, fakes.x.calls(/oauth2/).length]).toEqual([20, 1]);

  fakes.x.accessTokens.clear();
  expect((await ada.deliver("x_twitter__post_tweet", { text: "With the rotated token" })).status).toBe("sent");
});

test("a repeated Idempotency-Key gives the first action, and is refused for other input", async () => {
  const ada = await person("whatsapp_business", { policy: "allow" });
  const input = { to: PHONE, artifactId: (await ada.uploadPicture()).id, caption: "Keyed" };
  const ask = (more) =>
    ada.ask("whatsapp_business__send_image", { ...input, ...more }, { headers: { "Idempotency-Key": "order-7" } });
  const asked = await Promise.all(twenty(() => ask()));
  expect(new Set(asked.map(({ id }) => id)).size).toBe(1);
  await settled(ada, asked[0]);
  expect(await ask()).toEqual({ id: asked[0].id, status: "sent" });
  await expect(ask({ caption: "Other" })).rejects.toMatchObject({ status: 409 });
  expect(sentWith("Keyed")).toHaveLength(1);
});

test.each([
  ["a lost reply", () => fakes.meta.loseNextReply(MESSAGES), "unknown", /may have gone out/],
  ["HTTP 500", () => fakes.meta.refuseNext(MESSAGES, new Refused(500, {})), "unknown", /HTTP 500/],
  ["a permanent error", () => fakes.meta.refuseNext(MESSAGES, metaError(131026, "No")), "failed", /uses WhatsApp/],
])("after %s the message is not sent again", async (_, arrange, status, reason) => {
  const ada = await person("whatsapp_business");
  const calls = fakes.meta.calls(MESSAGES).length;
  arrange();
  const ended = await ada.approved(await ada.askToSendPicture());
  expect([ended.status, ended.error.message]).toEqual([status, expect.stringMatching(reason)]);
  expect(fakes.meta.calls(MESSAGES)).toHaveLength(calls + 1);
});

test("throttling sent as HTTP 400 is retried after the service's wait", async () => {
  const ada = await person("whatsapp_business");
  fakes.meta.refuseNext(MESSAGES, metaError(130429, "Rate limit hit", { headers: { "retry-after": "3" } }));
  expect((await ada.approved(await ada.askToSendPicture({ caption: "Throttled" }))).status).toBe("sent");
  const [first, second] = fakes.meta.calls(MESSAGES).slice(-2);
  expect(second.at - first.at).toBeGreaterThanOrEqual(3000);
  expect(sentWith("Throttled")).toHaveLength(1);
});

test("a post that waits out X's limit says so, and can be cancelled", async () => {
  const ada = await person("x_twitter", { policy: "allow" });
  const reset = String(Math.floor(Date.now() / 1000) + 595);
  fakes.x.refuseNext(/2\/tweets/, xError(429, "Too Many Requests", { "x-rate-limit-reset": reset }));
  const action = await ada.ask("x_twitter__post_tweet", { text: "Later" });
  await expect.poll(async () => (await ada.read(action)).progress?.message, { timeout: 10_000 }).toMatch(/10 minutes/);
  expect(await ada.post(`/api/actions/${action.id}/reject`)).toMatchObject({
    status: "rejected",
    decidedBy: null,
    result: { cancelledBy: ada.email },
  });
});

test("deliveries past a connection's hourly limit wait in the queue", async () => {
  const ada = await person("whatsapp_business", { policy: "allow", maxPerHour: 2 });
  for (let i = 0; i < 5; i++) await ada.askToSendPicture({ caption: "Limited" });
  const states = async () => (await ada.get("/api/actions")).actions.map((one) => one.progress?.message ?? one.status);
  const waiting = expect.stringContaining("limit of 2 an hour");
  await expect
    .poll(async () => (await states()).sort(), { timeout: 10_000 })
    .toEqual([waiting, waiting, waiting, "sent", "sent"]);
  expect(sentWith("Limited")).toHaveLength(2);
});
