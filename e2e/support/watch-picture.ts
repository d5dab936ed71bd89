import { expect } from "@playwright/test";
import sharp from "sharp";

/** Labels, cards and focus rings change too, and must not count as a change of the picture. */
const PICTURE_ONLY = `
  * { visibility: hidden !important; outline: none !important }
  [data-viewer] :is(canvas, [role="graphics-document"], [role="graphics-document"] *) { visibility: visible !important }`;

/** The share of a PNG's pixels that differ clearly from its first. */
export async function inkOf(png) {
  const pixels = await sharp(png).flatten({ background: "white" }).greyscale().raw().toBuffer();
  return pixels.reduce((count, value) => count + Number(Math.abs(value - pixels[0]) > 12), 0) / pixels.length;
}

/** The share of pixels in which two PNGs of one size differ clearly. */
export async function differenceOf(...pngs) {
  const [one, other] = await Promise.all(pngs.map((png) => sharp(png).greyscale().raw().toBuffer()));
  return one.reduce((count, value, at) => count + Number(Math.abs(value - other[at]) > 12), 0) / one.length;
}

/** Waits until `stage` holds a picture that is not blank and has stopped changing, and follows it from there. */
export async function watchPicture(stage) {
  await expect(stage).toBeVisible({ timeout: 60_000 });
  async function take() {
    // There is no box while pdf.js replaces a page's canvas.
    const clip = await stage.boundingBox();
    return clip && stage.page().screenshot({ clip, style: PICTURE_ONLY });
  }
  async function settle(message, isWanted) {
    let last;
    const look = async () => {
      const before = last;
      last = await take();
      return Boolean(last && before?.equals(last) && (await isWanted(last)));
    };
    await expect.poll(look, { message, intervals: [50], timeout: 30_000 }).toBe(true);
    return last;
  }
  const isDrawn = async (png) => (await inkOf(png)) > 0.0002;
  let shown = await settle("the picture is not blank", isDrawn);
  return {
    /** Does `action`, and waits for another picture that is not blank. */
    async changedBy(action) {
      await action();
      shown = await settle(`${action} changes the picture`, (png) => !png.equals(shown) && isDrawn(png));
    },
  };
}

/** Presses "Save view", and checks the artifact that it makes. */
export async function expectSavedView(page, user, model) {
  await page.getByRole("button", { name: "Save view" }).click();
  await expect(page.getByText(/^Saved .*-view\.png$/)).toBeVisible();
  const [saved] = (await user.get("/api/artifacts")).artifacts;
  expect(saved).toMatchObject({ contentType: "image/png", derivedFrom: [model.id] });
  const png = await user.download(saved.id);
  expect(await inkOf(png)).toBeGreaterThan(0.05);
  if (process.env.SCREENSHOTS) await sharp(png).toFile(`${process.env.SCREENSHOTS}/saved-${saved.fileName}`);
}
