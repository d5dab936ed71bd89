import { hash } from "node:crypto";
import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { metaError } from "../support/channels/fake-meta.ts";
import { animatedGif, mp4, noisyPicture, picture } from "../support/channels/media.ts";
import { PHONE } from "../support/channels/sender.ts";
import { useChannels } from "../support/channels/use-channels.ts";

const { server, fakes, person } = useChannels();
const PDF = Buffer.from("%PDF-1.7\nA report");
const sha256 = (bytes) => hash("sha256", bytes);

describe("WhatsApp", () => {
  test.each([
    ["image", "logo.png", () => picture().png().toBuffer(), { caption: "Our logo" }],
    ["document", "Résumé 報告.pdf", () => PDF, { caption: "The report" }],
    ["video", "clip.mp4", () => mp4(), { caption: "A clip" }],
    ["audio", "note.mp3", () => Buffer.from("ID3 a recording"), {}],
  ])("send_%s uploads the very bytes, and sends them", async (type, fileName, make, texts) => {
    const ada = await person("whatsapp_business");
    const bytes = await make();
    const { id: artifactId } = await ada.upload(fileName, bytes);
    const action = await ada.deliver(`whatsapp_business__send_${type}`, {
      to: "1 (415) 555-0123",
      artifactId,
      ...texts,
    });

    const message = fakes.meta.messages.at(-1);
    expect(action).toMatchObject({ status: "sent", result: { externalId: message.id }, decidedBy: ada.email });
    expect(message).toMatchObject({ to: PHONE, type, ...texts, filename: type === "document" ? fileName : undefined });
    expect(sha256(message.bytes)).toBe(sha256(bytes));
  });

  test("an image over the limit is scaled down, and the card shows the copy that goes out", async () => {
    const ada = await person("whatsapp_business");
    const { id: artifactId } = await ada.upload("noise.png", await noisyPicture(3000, 3000).png().toBuffer());
    const asked = await ada.ask("whatsapp_business__send_image", { to: PHONE, artifactId });
    const shown = await (await ada.request(`/api/actions/${asked.id}/files/0`)).bytes();
    const action = await ada.approved(asked);

    expect(action.status).toBe("sent");
    expect(action.preview.files[0]).toMatchObject({ fileName: "noise.jpg", sha256: sha256(shown) });
    expect(sha256(fakes.meta.messages.at(-1).bytes)).toBe(sha256(shown));
  });

  test.each([
    ["+1 415-555-0123", PHONE, 0],
    ["0044 (0)20 7946 0123", "+442079460123", 0],
    ["(415) 555-0123", "+4155550123", 1],
  ])("the number %s is read as %s, with %i warnings", async (to, number, warnings) => {
    const ada = await person("whatsapp_business");
    const { preview } = await ada.read(await ada.askToSendPicture({ to }));
    expect([preview.fields[1].value, preview.warnings.length]).toEqual([number, warnings]);
  });

  test("an inline text goes out as a document", async () => {
    const ada = await person("whatsapp_business");
    const { artifacts } = await ada.tool("create_artifact", { fileName: "notes.txt", text: "Grüße" });
    await ada.deliver("whatsapp_business__send_document", { to: PHONE, artifactId: artifacts[0].id });
    expect(fakes.meta.messages.at(-1).bytes.toString()).toBe("Grüße");
  });

  test("a remote file is captured before approval, and not fetched again", async () => {
    const ada = await person("whatsapp_business");
    const documentUrl = `${fakes.pipedream.url}/stash/1`;
    const asked = await ada.ask("whatsapp_business__send_document", { to: PHONE, documentUrl });
    const fetches = fakes.pipedream.calls(/stash/).length;
    expect((await ada.approved(asked)).preview.files[0].sha256).toBe(sha256("The minutes"));
    expect(fakes.meta.messages.at(-1).bytes.toString()).toBe("The minutes");
    expect(fakes.pipedream.calls(/stash/)).toHaveLength(fetches);
  });

  test("when the window is closed, a template is offered and gets through", async () => {
    const ada = await person("whatsapp_business");
    const to = "+14155550199";
    fakes.meta.closedWindows.add(to);
    const { id: artifactId } = await ada.upload("report.pdf", PDF);
    const refused = await ada.deliver("whatsapp_business__send_document", { to, artifactId });
    expect(refused).toMatchObject({ status: "failed", error: { code: "window_closed" } });
    expect(refused.error.message).toContain("whatsapp_business__send_template");
    const again = await ada.read(await ada.ask("whatsapp_business__send_document", { to, artifactId }));
    expect(again.preview.warnings[0]).toContain("24-hour window");

    const { templates } = await ada.tool("whatsapp_business__list_templates", {});
    expect(templates.map(({ template }) => template)).toEqual(["hello", "your_report"]);
    const input = { to, artifactId, template: "your_report", language: "en_US", parameters: ["Grace"] };
    expect((await ada.deliver("whatsapp_business__send_template", input)).status).toBe("sent");
    expect(fakes.meta.messages.at(-1)).toMatchObject({ parameters: ["Grace"], filename: "report.pdf", bytes: PDF });
  });
});

describe("Facebook", () => {
  test("Meta fetches a photo from its publicUrl", async () => {
    const ada = await person("facebook");
    const logo = await ada.uploadPicture();
    const action = await ada.deliver("facebook__publish_photo", { message: "Hi", altText: "Red", artifactId: logo.id });
    const post = fakes.meta.facebookPosts.at(-1);
    expect(action.result.link).toContain("facebook.com/2001_");
    expect(post).toMatchObject({ text: "Hi", altText: "Red", url: expect.stringContaining(`/${logo.id}?token=`) });
    expect(sha256(post.bytes)).toBe(logo.sha256);
  });

  test("a video is followed through its encoding, which can fail", async () => {
    const ada = await person("facebook");
    const publish = async (bytes) =>
      ada.deliver("facebook__publish_video", { message: "Watch", artifactId: (await ada.upload("a.mp4", bytes)).id });
    expect((await publish(await mp4())).status).toBe("sent");
    expect(fakes.meta.facebookPosts.at(-1).text).toBe("Watch");
    expect(await publish("not a video")).toMatchObject({
      status: "failed",
      error: { message: expect.stringContaining("encode") },
    });
  });
});

describe("Instagram", () => {
  test("a tall PNG goes out as a JPEG, padded to 4:5", async () => {
    const ada = await person("instagram");
    const { id: artifactId } = await ada.upload("tall.png", await picture(1024, 1536).png().toBuffer());
    const action = await ada.deliver("instagram__publish_image", { artifactId, caption: "Tall", altText: "Red" });
    const post = fakes.meta.instagramPosts.at(-1);
    expect(action.result.link).toContain("instagram.com/p/");
    expect(post).toMatchObject({ text: "Tall", altText: "Red", contentType: "image/jpeg" });
    expect(await sharp(post.bytes).metadata()).toMatchObject({ format: "jpeg", width: 1229, height: 1536 });
    expect(sha256(post.bytes)).toBe(action.preview.files[0].sha256);
  });

  test("a reel is published once its container is ready, with progress on the way", async () => {
    const ada = await person("instagram");
    fakes.meta.slowPolls = 2;
    const { id: artifactId } = await ada.upload("reel.mp4", await mp4());
    const asked = await ada.ask("instagram__publish_reel", { artifactId });
    expect((await ada.approve(asked)).status).toBe("queued");
    await expect.poll(async () => (await ada.read(asked)).progress?.message, { timeout: 20_000 }).toMatch(/processing/);
    await expect.poll(async () => (await ada.read(asked)).status, { timeout: 20_000 }).toBe("sent");
    fakes.meta.slowPolls = 0;
  });
});

describe("X", () => {
  test("a post takes four images with their alt texts", async () => {
    const ada = await person("x_twitter");
    const mediaArtifactIds = [];
    for (let i = 0; i < 4; i++) mediaArtifactIds.push((await ada.uploadPicture()).id);
    const action = await ada.deliver("x_twitter__post_tweet", { text: "Four", mediaArtifactIds, altTexts: ["a", "b"] });
    const post = fakes.x.posts.at(-1);
    expect(action.result.externalId).toBe(post.id);
    expect(post.media.map(({ altText }) => altText)).toEqual(["a", "b", undefined, undefined]);
  });

  test.each([
    ["tweet_video", "clip.mp4", () => mp4({ frameBytes: 20_000 }), 3],
    ["tweet_gif", "loop.gif", animatedGif, 1],
  ])("a %s is uploaded in chunks", async (category, fileName, make, chunks) => {
    const ada = await person("x_twitter");
    const file = await ada.upload(fileName, await make());
    await ada.deliver("x_twitter__post_tweet", { text: category, mediaArtifactIds: [file.id] });
    const [media] = fakes.x.posts.at(-1).media;
    expect([media.category, media.chunks.length, sha256(media.bytes)]).toEqual([category, chunks, file.sha256]);
  });
});

test.each([
  ["whatsapp_business__send_document", "all.zip", { to: PHONE }, /application\/zip.*share link/],
  ["whatsapp_business__send_image", "broken.png", { to: PHONE }, /cannot be read/],
  ["whatsapp_business__send_image", "logo.png", { to: "0171 555" }, /country code/],
  ["whatsapp_business__send_document", "a.pdf", { to: PHONE, caption: "x".repeat(1025) }, /may have 1024/],
  ["x_twitter__post_tweet", "report.pdf", { text: "Read" }, /application\/pdf.*share link/],
  ["x_twitter__post_tweet", "logo.png", { text: "Five", mediaArtifactIds: Array(5).fill("id") }, /4 images/],
  ["x_twitter__post_tweet", "a.pdf", { text: "語".repeat(141), mediaArtifactIds: [] }, /282 characters/],
  ["instagram__publish_reel", "short.mp4", {}, /lasts 1 seconds/],
])("%s refuses %s before approval (%#)", async (tool, fileName, input, reason) => {
  const ada = await person(tool.split("__")[0]);
  const { id } = await ada.upload(fileName, await mp4({ seconds: 1 }));
  const file = tool.startsWith("x_twitter") ? { mediaArtifactIds: [id] } : { artifactId: id };
  await expect(ada.ask(tool, { ...file, ...input })).rejects.toThrow(reason);
  expect((await ada.get("/api/actions")).actions).toEqual([]);
});

describe("a file that a service does not take goes as a share link", () => {
  async function bytesBehind(text) {
    const token = /\/s\/(\S+)$/.exec(text)[1];
    const { publicUrl } = await (await fetch(`${server.url}/api/shared?token=${token}`)).json();
    return (await fetch(publicUrl)).text();
  }

  test("on WhatsApp, made only after approval and once for all attempts", async () => {
    const ada = await person("whatsapp_business");
    const { id: artifactId } = await ada.upload("all.zip", "PK the archive");
    const asked = await ada.ask("whatsapp_business__send_link", { to: PHONE, artifactId, text: "All of it" });
    expect((await ada.get("/api/shares")).shares).toEqual([]);
    fakes.meta.refuseNext(/messages/, metaError(130429, "Rate limit hit"));
    expect((await ada.approved(asked)).status).toBe("sent");

    const { text } = fakes.meta.messages.at(-1);
    const { shares } = await ada.get("/api/shares");
    expect(shares.map(({ url }) => `All of it\n${url}`)).toEqual([text]);
    expect(await bytesBehind(text)).toBe("PK the archive");
  });

  test("on X, beside a picture, and counted in the post's length", async () => {
    const ada = await person("x_twitter");
    const input = {
      linkArtifactId: (await ada.upload("report.pdf", PDF)).id,
      mediaArtifactIds: [(await ada.uploadPicture()).id],
    };
    await expect(ada.ask("x_twitter__post_tweet", { ...input, text: "x".repeat(257) })).rejects.toThrow(/as 281/);
    await ada.deliver("x_twitter__post_tweet", { ...input, text: "Read" });
    const { text, media } = fakes.x.posts.at(-1);
    expect([await bytesBehind(text), media.length]).toEqual([PDF.toString(), 1]);
  });
});

test("a share link may stand in a text, but a signed link may not", async () => {
  const ada = await person("x_twitter");
  const report = await ada.upload("report.pdf", PDF);
  await expect(ada.ask("x_twitter__post_tweet", { text: report.publicUrl })).rejects.toThrow(/Use a share link/);
  const { url } = await ada.post(`/api/artifacts/${report.id}/shares`);
  await ada.deliver("x_twitter__post_tweet", { text: `Read ${url}` });
  expect(fakes.x.posts.at(-1).text).toBe(`Read ${url}`);
});
