import { readFileSync } from "node:fs";
import sharp from "sharp";
import { hasSamples, samplePath } from "../test/support/samples.ts";
import { expect, screenshots, test } from "./support/index.ts";
import { openFile } from "./support/open-file.ts";
import { watchPicture } from "./support/watch-picture.ts";

test.slow(); // Every picture is drawn on the CPU.

/** The box around the dark cut faces in the right half of the stage, and so around the east wall's outer corners. */
async function findEastWall(stage) {
  const { data, info } = await sharp(await stage.screenshot())
    .removeAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  const isCap = (at) => [0x59, 0x61, 0x5e].every((value, channel) => Math.abs(data[3 * at + channel] - value) < 3);
  const box = { right: 0, top: Infinity, bottom: 0 };
  for (let at = 0; at < info.width * info.height - info.width; at++) {
    const [x, y] = [at % info.width, Math.floor(at / info.width)];
    if (x < info.width / 2 || !isCap(at) || !isCap(at + info.width) || !isCap(at - 1)) continue;
    Object.assign(box, { right: Math.max(box.right, x), top: Math.min(box.top, y), bottom: Math.max(box.bottom, y) });
  }
  return box;
}

test("a house's cut walls are measured and picked truly", async ({ page, user }) => {
  test.skip(!hasSamples, "The samples are not here");
  const stage = page.getByRole("application");
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  await openFile(page, user, "house.ifc", readFileSync(samplePath("ifc/fzk_haus.ifc")));
  const { changedBy } = await watchPicture(stage);
  await changedBy(() => press("Isolate Erdgeschoss"));
  await changedBy(() => press("Section"));
  await press("Camera");
  await changedBy(() => page.getByRole("menuitem", { name: "Top" }).click());
  await expect.poll(async () => (await findEastWall(stage)).right).toBeGreaterThan(0);

  const { right, top, bottom } = await findEastWall(stage);
  await press("Measure");
  await stage.click({ position: { x: right - 3, y: top + 3 } });
  await expect(page.getByText(/From a corner of Wand-Ext-ERDG/)).toBeVisible();
  await stage.click({ position: { x: right - 3, y: bottom - 3 } });
  await expect(page.getByRole("status").filter({ hasText: "ΔX" })).toContainText(/^10\.000 m/);
  await screenshots(page, "ifc-measured", ["light"]);
  await press("Measure");

  // Wand-Int-ERDG-4 runs from the east wall inwards, 5.87 m from the north side.
  const metre = (bottom - top) / 10;
  await stage.click({ position: { x: right - 2 * metre, y: top + 5.87 * metre } });
  await expect(page.getByRole("tabpanel", { name: "Properties" })).toContainText("Wand-Int-ERDG-4");

  await page.getByRole("tab", { name: "Structure" }).click();
  await changedBy(() => press("Isolate Dachgeschoss"));
  await expect(page.getByRole("slider", { name: "Position of the Z cut" })).toHaveAttribute(
    "aria-valuetext",
    /^[34]\.\d+ m$/,
  );
  await screenshots(page, "ifc-attic", ["light"]);
});
