import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import * as fc from "fast-check";
import sharp from "sharp";
import { afterAll, expect, test } from "vitest";
import { animatedGif, noisyPicture, picture } from "@/test/support/channels/media";
import { fitImage } from "./fit-image";

const folder = await mkdtemp(path.join(tmpdir(), "vitrine-fit-"));
afterAll(() => rm(folder, { recursive: true }));

const jpegOnly = { formats: ["jpeg"], maxBytes: 8e6, ratio: { min: 0.8, max: 1.91 } };
const jpegOrPng = { formats: ["jpeg", "png"], maxBytes: 5e6, trueColour: true };

async function fit(bytes, rules) {
  const file = path.join(folder, "image");
  await writeFile(file, await bytes);
  const fitted = await fitImage({ path: file, rules });
  return {
    ...fitted,
    ...fitted.converted,
    image: fitted.converted && (await sharp(fitted.converted.bytes).metadata()),
  };
}

const pixel = async (bytes, left, top) => [
  ...(await sharp(bytes).extract({ left, top, width: 1, height: 1 }).raw().toBuffer()),
];

test("an image that fits is left alone, and named by what it really is", async () => {
  expect(await fit(picture().png().toBuffer(), jpegOrPng)).toEqual({ contentType: "image/png", animated: false });
});

test("a tall PNG becomes a JPEG, centred between white bars", async () => {
  const { image, bytes, changes } = await fit(picture(200, 300, "#000").png().toBuffer(), jpegOnly);
  expect(image).toMatchObject({ format: "jpeg", width: 240, height: 300 });
  expect(changes).toEqual(["Converted to JPEG", "Padded with white to 240 × 300"]);
  expect(await pixel(bytes, 2, 150)).toEqual([255, 255, 255]);
  expect(await pixel(bytes, 120, 150)).toEqual([0, 0, 0]);
  expect(await pixel(bytes, 237, 150)).toEqual([255, 255, 255]);
});

test("every shape ends inside the allowed ratios", async () => {
  const edge = fc.integer({ min: 1, max: 300 });
  const fitsRatio = fc.asyncProperty(edge, edge, async (width, height) => {
    const { image } = await fit(picture(width, height).png().toBuffer(), jpegOnly);
    return image.width / image.height >= 0.8 && image.width / image.height <= 1.91;
  });
  await fc.assert(fitsRatio, { seed: 1, numRuns: 30 });
});

test("a photograph's ratio is judged after its rotation", async () => {
  const { image } = await fit(picture(300, 200).withMetadata({ orientation: 6 }).jpeg().toBuffer(), jpegOnly);
  expect(image).toMatchObject({ width: 240, height: 300 });
});

test("transparency becomes white, not black", async () => {
  const clear = sharp({ create: { width: 8, height: 8, channels: 4, background: "#0000" } });
  expect(await pixel((await fit(clear.png().toBuffer(), jpegOnly)).bytes, 4, 4)).toEqual([255, 255, 255]);
});

test("an image over the limit is scaled down until it fits", async () => {
  const { image, bytes } = await fit(noisyPicture(600, 400).png().toBuffer(), { ...jpegOrPng, maxBytes: 50_000 });
  expect(bytes.length).toBeLessThanOrEqual(50_000);
  expect(image.width).toBeLessThan(600);
  expect(image.width / image.height).toBeCloseTo(1.5, 1);
});

test.each([
  ["a palette PNG", () => picture().png({ palette: true })],
  ["a 16-bit PNG", () => picture().toColourspace("rgb16").png()],
  ["a grey PNG", () => picture().toColourspace("b-w").png()],
  ["a WebP", () => picture().webp()],
])("%s becomes 8-bit RGB", async (_, make) => {
  const { image } = await fit(make().toBuffer(), jpegOrPng);
  expect(image).toMatchObject({ format: "png", depth: "uchar", space: "srgb", isPalette: false });
});

test("an SVG is drawn large and sharp", async () => {
  const svg = '<svg xmlns="http://www.w3.org/2000/svg" width="20" height="10"><rect width="10" height="10"/></svg>';
  const { image, bytes } = await fit(svg, { ...jpegOnly, ratio: undefined });
  expect(image).toMatchObject({ width: 1600, height: 800 });
  expect(await pixel(bytes, 790, 400)).toEqual([0, 0, 0]);
});

test("an animation is kept where it is taken, and is otherwise reported as a still", async () => {
  expect(await fit(animatedGif(), { ...jpegOrPng, maxAnimatedBytes: 1e6 })).toMatchObject({ animated: true });
  expect((await fit(animatedGif(), jpegOrPng)).changes).toContain("Only the first frame goes out");
  await expect(fit(animatedGif(), { ...jpegOrPng, maxAnimatedBytes: 10 })).rejects.toThrow("Send it as a video");
});

test("what is no image is refused", async () => {
  await expect(fit("plain text", jpegOnly)).rejects.toMatchObject({ code: "unreadable_file" });
});
