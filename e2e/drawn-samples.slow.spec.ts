import { readFileSync } from "node:fs";
import path from "node:path";
import { hasSamples, samplePath, samples } from "../test/support/samples.ts";
import { expect, screenshots, test } from "./support/index.ts";
import { openFile } from "./support/open-file.ts";
import { watchPicture } from "./support/watch-picture.ts";

test.skip(!hasSamples, "The public samples are not here.");

async function lookAtModel(page, { timesteps, variables }) {
  const stage = page.getByRole("application");
  const picture = await watchPicture(stage);
  await expect(page.getByRole("button", { name: "Play", exact: true })).toHaveCount(timesteps > 1 ? 1 : 0);
  if (variables && Object.values(variables).flat().length === 0) {
    await expect(page.getByLabel("Variable")).toHaveCount(0);
  }
  await expect(page.getByText("could not be drawn")).toHaveCount(0);
  return () => picture.changedBy(() => stage.press("ArrowLeft"));
}

async function lookAtPdf(page, { password, page1_phrase: phrase }) {
  if (password) {
    await page.getByLabel("PDF password").fill("a guess");
    await page.getByRole("button", { name: "Unlock" }).click();
    await expect(page.getByText("That password does not open this PDF.")).toBeVisible();
    await page.getByLabel("PDF password").fill(password);
    await page.getByRole("button", { name: "Unlock" }).click();
  }
  const squeeze = (text) => text.replace(/\s/g, "");
  await expect
    .poll(async () => squeeze(await page.locator(".textLayer").first().textContent()))
    .toContain(squeeze(phrase));
  const picture = await watchPicture(page.locator(".page canvas").first());
  return () => picture.changedBy(() => page.getByRole("button", { name: "Zoom out" }).click());
}

for (const [folder, look] of Object.entries({
  exodus: lookAtModel,
  mesh: lookAtModel,
  ifc: lookAtModel,
  pdf: lookAtPdf,
})) {
  test(`every ${folder} sample is drawn, and a control changes the picture`, async ({ page, user }) => {
    test.setTimeout(300_000);
    for (const [name, expected] of samples(`${folder}/`)) {
      const check = test.step(name, async () => {
        await openFile(page, user, path.basename(name), readFileSync(samplePath(name)));
        const change = await look(page, expected);
        await screenshots(page, `sample-${name.replace("/", "-")}`, ["light"]);
        await change();
      });
      await expect.soft(check, name).resolves.toBeUndefined();
    }
  });
}
