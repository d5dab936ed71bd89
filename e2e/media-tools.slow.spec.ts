import sharp from "sharp";
import { startFakeVeo } from "../test/support/fake-veo.ts";
import { attach, card, expect, expectAccessible, openChat, say, screenshots, test } from "./support/index.ts";

const plain = (background) =>
  sharp({ create: { width: 480, height: 320, channels: 3, background } })
    .png()
    .toBuffer();

/** An MP4 that this browser can play, because it recorded it. */
async function recordClip(page) {
  const bytes = await page.evaluate(async () => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 320, height: 180 });
    const pen = Object.assign(canvas.getContext("2d"), { fillStyle: "teal" });
    const recorder = new MediaRecorder(canvas.captureStream(), { mimeType: "video/mp4" });
    const parts = [];
    recorder.ondataavailable = ({ data }) => data.size > 0 && parts.push(data);
    recorder.start(100);
    while (parts.length < 2) await new Promise(requestAnimationFrame).then(() => pen.fillRect(0, 0, 320, 180));
    await new Promise((resolve) => Object.assign(recorder, { onstop: resolve }).stop());
    return [...new Uint8Array(await new Blob(parts).arrayBuffer())];
  });
  return Buffer.from(bytes);
}

test("an attached image is edited into its next version", async ({ page, user, model }) => {
  model.draws(await plain("#24406e"));
  model.script("at night", [
    async () => ({
      tool: "edit_image",
      input: { artifactIds: [(await user.get("/api/artifacts")).artifacts[0].id], prompt: "Make it night" },
    }),
    "Here it is at night.",
  ]);
  await openChat(page);
  await attach(page, { name: "sky.png", mimeType: "image/png", buffer: await plain("#9cf") });
  const reply = await say(page, "Show this at night");
  await expect(card(reply, "sky.png").locator("img")).toHaveJSProperty("naturalWidth", 480);
  expect((await user.get("/api/artifacts")).artifacts[0]).toMatchObject({ fileName: "sky.png", version: 2 });
  await screenshots(page, "edited-image", ["light"]);
});

test("a video shows its progress across a reload, and then plays in the reply", async ({ page, app, model }) => {
  const veo = await startFakeVeo();
  const { id } = await app.admin.post("/api/admin/models", veo.model);
  try {
    model.script("waves", [{ tool: "generate_video", input: { prompt: "Waves under a pier" } }, "It is on its way."]);
    await openChat(page);
    await say(page, "Film some waves");
    await page.reload();
    await expect(page.getByText(/Veo is rendering/)).toBeVisible();
    await expectAccessible(page);
    await screenshots(page, "video-progress");

    veo.starts[0].video = await recordClip(page);
    const player = page.getByRole("main").locator("video");
    await expect(player).toHaveJSProperty("videoWidth", 320, { timeout: 30_000 });
    await screenshots(page, "video-done");
    await page.reload();
    await expect(player).toHaveCount(1);
  } finally {
    await app.admin.delete(`/api/admin/models/${id}`);
    await veo.close();
  }
});
