import { afterAll, describe, expect, test } from "vitest";
import {
  facebookSettings,
  instagramSettings,
  metaError,
  startFakeMeta,
  whatsAppSettings,
} from "@/test/support/channels/fake-meta";
import { pipedreamSettings, startFakePipedream } from "@/test/support/channels/fake-pipedream";
import { Refused, startFakeService } from "@/test/support/channels/fake-service";
import { startFakeX, xError, xSettings } from "@/test/support/channels/fake-x";
import { mp4, picture } from "@/test/support/channels/media";
import { facebookClient } from "./facebook/client";
import { instagramClient } from "./instagram/client";
import { pipedreamClient } from "./pipedream/client";
import { whatsAppClient } from "./whatsapp/client";
import { oauth1Authorizer, refreshXToken } from "./x/auth";
import { xClient } from "./x/client";

const hosted = [];
const host = await startFakeService(async (_, url) => new Response(hosted[url.pathname.slice(1)]));
const [meta, x, pipedream] = await Promise.all([startFakeMeta(), startFakeX(), startFakePipedream()]);
afterAll(() => {
  for (const fake of [host, meta, x, pipedream]) fake.close();
});

const sending = { publish: (call) => call(), report() {}, sleep: async () => {} };

function outgoing(bytes, contentType) {
  const url = `${host.url}/${hosted.push(bytes) - 1}`;
  const blob = async () => new Blob([bytes], { type: contentType });
  return { fileName: "file", contentType, sizeBytes: bytes.length, blob, publicUrl: async () => url };
}

const png = outgoing(await picture().png().toBuffer(), "image/png");
const jpeg = outgoing(await picture().jpeg().toBuffer(), "image/jpeg");
const notVideo = outgoing(Buffer.from("not a video"), "video/mp4");

describe("WhatsApp", () => {
  const send = (file = png, baseUrl = meta.url) =>
    whatsAppClient({ baseUrl, ...whatsAppSettings }).sendMedia({ to: "+15550001", type: "image", file }, sending);
  const usage = { "x-business-use-case-usage": JSON.stringify({ 1: [{ estimated_time_to_regain_access: 3 }] }) };

  test.each([
    ["throttling sent as HTTP 400", metaError(130429, "Rate"), { kind: "retry", code: "rate_limited" }],
    ["a wait given in minutes", metaError(80007, "Rate", { headers: usage }), { kind: "retry", waitSeconds: 180 }],
    ["the pair limit", metaError(131056, "Pair"), { kind: "retry" }],
    ["a closed window", metaError(131047, "Late"), { kind: "permanent", code: "window_closed" }],
    ["an expired token", metaError(190, "Expired"), { kind: "permanent", code: "bad_credentials" }],
    ["a missing permission", metaError(230, "No"), { kind: "permanent", code: "bad_credentials" }],
    ["an unlisted code", metaError(999, "New"), { kind: "permanent" }],
    ["HTTP 500, whatever its code", metaError(131000, "Oops", { status: 500 }), { kind: "unknown" }],
    ["a 200 without an id", new Refused(200, {}), { kind: "unknown" }],
  ])("reads %s", async (_, refused, expected) => {
    meta.refuseNext(/messages/, refused);
    await expect(send()).rejects.toMatchObject(expected);
  });

  test("a lost reply is safe to retry for the upload, and unknown for the message", async () => {
    meta.loseNextReply(/media/);
    await expect(send()).rejects.toMatchObject({ kind: "retry" });
    meta.loseNextReply(/messages/);
    await expect(send()).rejects.toMatchObject({ kind: "unknown" });
  });

  test("a message that never found a listener is safe to retry", async () => {
    const gone = await startFakeService(async () => ({}));
    gone.close();
    const template = { to: "+15550001", template: "hello", language: "en_US", parameters: [] };
    const client = whatsAppClient({ baseUrl: gone.url, ...whatsAppSettings });
    await expect(client.sendTemplate(template, sending)).rejects.toMatchObject({ kind: "retry" });
  });

  test("the fake refuses a mislabelled image", async () => {
    await expect(send(outgoing(await picture().webp().toBuffer(), "image/png"))).rejects.toThrow("131053");
  });
});

describe("Facebook", () => {
  const client = facebookClient({ baseUrl: meta.url, ...facebookSettings });

  test("a video that cannot be encoded fails", async () => {
    await expect(client.publishVideo({ file: notVideo, message: "" }, sending)).rejects.toThrow("could not encode");
  });

  test("a failed poll does not undo a published video", async () => {
    meta.refuseNext(/^GET/, metaError(2, "Outage", { status: 500 }));
    const receipt = await client.publishVideo({ file: outgoing(await mp4(), "video/mp4"), message: "" }, sending);
    expect(receipt.note).toBeUndefined();
  });
});

describe("Instagram", () => {
  const client = instagramClient({ baseUrl: meta.url, ...instagramSettings });

  test("the fake refuses a PNG and a tall JPEG", async () => {
    await expect(client.publishImage({ file: png }, sending)).rejects.toThrow("image format");
    const tall = outgoing(await picture(100, 150).jpeg().toBuffer(), "image/jpeg");
    await expect(client.publishImage({ file: tall }, sending)).rejects.toThrow("aspect ratio");
  });

  test("a spam block is permanent, though its code means throttling", async () => {
    meta.refuseNext(/media_publish/, metaError(4, "Blocked", { subcode: 2207051 }));
    await expect(client.publishImage({ file: jpeg }, sending)).rejects.toMatchObject({ kind: "permanent" });
  });

  test("polls a slow container, and again when it is called not ready", async () => {
    meta.slowPolls = 3;
    meta.refuseNext(/media_publish/, metaError(9007, "Not ready", { subcode: 2207027 }));
    expect((await client.publishImage({ file: jpeg }, sending)).link).toContain("instagram.com/p/");
    meta.slowPolls = 0;
    expect(meta.instagramPosts).toHaveLength(1);
  });

  test("after a lost reply the container decides", async () => {
    meta.loseNextReply(/media_publish/);
    expect((await client.publishImage({ file: jpeg }, sending)).note).toContain("reports the post as published");
    meta.refuseNext(/media_publish/, metaError(1, "Oops", { status: 500 }));
    await expect(client.publishImage({ file: jpeg }, sending)).rejects.toMatchObject({ kind: "unknown" });
    expect(meta.instagramPosts).toHaveLength(2);
  });

  test("a broken reel and a spent quota fail before publishing", async () => {
    await expect(client.publishReel({ file: notVideo }, sending)).rejects.toThrow("could not use the file");
    meta.instagramQuota = 2;
    await expect(client.publishImage({ file: jpeg }, sending)).rejects.toThrow("quota");
  });
});

describe("X", () => {
  const signedWith = (keys) => xClient({ baseUrl: x.url, authorizer: oauth1Authorizer(keys) });
  const client = signedWith(xSettings);

  test("uploads a video in chunks, resending one that failed, and polls with a signed query", async () => {
    const bytes = await mp4({ frameBytes: 20_000 });
    x.refuseNext(/append/, xError(503, "Busy"));
    const media = [{ file: outgoing(bytes, "video/mp4"), category: "tweet_video" }];
    await client.post({ text: "Clip", media }, sending);
    expect(x.posts[0].media[0].chunks).toHaveLength(3);
    expect(x.posts[0].media[0].bytes.equals(bytes)).toBe(true);
  });

  test("the fake refuses a wrong signature", async () => {
    const wrong = signedWith({ ...xSettings, accessSecret: "wrong" });
    await expect(wrong.accountName()).rejects.toMatchObject({ code: "bad_credentials" });
  });

  test("a rate limit waits for its reset", async () => {
    x.refuseNext(/tweets/, xError(429, "Slow", { "x-rate-limit-reset": String(Math.round(Date.now() / 1000) + 900) }));
    const error = await client.post({ text: "Hi", media: [] }, sending).catch((error) => error);
    expect(error.kind).toBe("retry");
    expect(error.waitSeconds).toBeGreaterThan(700);
  });

  test.each([
    ["usage cap", new Refused(429, { type: "https://api.x.com/2/problems/usage-capped" })],
    ["no credit", xError(402, "Credits depleted")],
    ["same text twice", xError(403, "duplicate content")],
    ["Bad media", new Refused(200, { errors: [{ detail: "Bad media" }] })],
  ])("does not retry: %s", async (words, refused) => {
    x.refuseNext(/tweets/, refused);
    const expected = { kind: "permanent", message: expect.stringContaining(words) };
    await expect(client.post({ text: "Hi", media: [] }, sending)).rejects.toMatchObject(expected);
  });

  test("a refresh token works once, for confidential and public clients", async () => {
    const settings = x.oauth2Settings();
    const { refreshToken } = await refreshXToken(x.url, settings);
    await expect(refreshXToken(x.url, settings)).rejects.toThrow("Authorize the app again");
    const renewed = await refreshXToken(x.url, { clientId: settings.clientId, refreshToken });
    expect(x.accessTokens).toContain(renewed.accessToken);
  });
});

describe("Pipedream", () => {
  const client = pipedreamClient({ baseUrl: pipedream.url, ...pipedreamSettings });
  const run = (props) => client.runAction({ key: "mailer-send", userId: "u", props, stashFiles: false }, sending);

  test("a component that throws behind a 200 has failed", async () => {
    await expect(run({ file: "a string" })).rejects.toThrow("Bad value for file");
  });

  test("HTTP 500 is unknown and is not repeated", async () => {
    const before = pipedream.calls(/run/).length;
    pipedream.refuseNext(/run/, new Refused(500, {}));
    await expect(run({})).rejects.toMatchObject({ kind: "unknown" });
    expect(pipedream.calls(/run/)).toHaveLength(before + 1);
  });

  test("HTTP 429 carries its wait", async () => {
    pipedream.refuseNext(/run/, new Refused(429, {}, { "retry-after": "7" }));
    await expect(run({})).rejects.toMatchObject({ kind: "retry", waitSeconds: 7 });
  });
});
