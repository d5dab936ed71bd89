import { readFileSync } from "node:fs";
import { stretchedCube, writeExodusCube } from "../test/support/make-exodus.ts";
import { makeIfc } from "../test/support/make-ifc.ts";
import { makePdf } from "../test/support/make-pdf.ts";
import { card, composer, expect, openChat, screenshots, test } from "./support/index.ts";
import { watchPicture } from "./support/watch-picture.ts";

function countContexts() {
  const getContext = HTMLCanvasElement.prototype.getContext;
  window.contexts = new Set();
  HTMLCanvasElement.prototype.getContext = function (type, ...rest) {
    const context = getContext.call(this, type, ...rest);
    if (context && type.startsWith("webgl")) window.contexts.add(context);
    return context;
  };
}

test("a chat with 30 models holds contexts and workers only for those in view", async ({ page, user }) => {
  test.setTimeout(180_000);
  const cube = test.info().outputPath("cube.e");
  await writeExodusCube(cube, stretchedCube);
  const bodies = { e: readFileSync(cube), ifc: makeIfc(), pdf: makePdf([["Inspection report"]]) };
  const { id } = await user.post("/api/conversations");
  for (let turn = 1; turn <= 15; turn++) {
    const extensions = turn % 7 === 1 ? ["e", "ifc", "pdf"] : ["e", "ifc"];
    const files = await Promise.all(extensions.map((type) => user.upload(`model-${turn}.${type}`, bodies[type])));
    await user.say(id, `Models ${turn}`, { artifactIds: files.map((file) => file.id) });
  }

  await page.addInitScript(countContexts);
  await openChat(page, id);
  const liveContexts = () => page.evaluate(() => [...window.contexts].filter((one) => !one.isContextLost()).length);
  for (const turn of [15, 12, 8, 4, 1]) {
    for (const type of ["ifc", "e"]) {
      const preview = card(page, `model-${turn}.${type}`);
      await preview.scrollIntoViewIfNeeded();
      await watchPicture(preview.locator("canvas"));
    }
    expect(await liveContexts()).toBeLessThanOrEqual(6);
    await expect.poll(() => page.workers().length).toBeLessThanOrEqual(6);
  }
  expect(await page.evaluate(() => window.contexts.size)).toBeGreaterThanOrEqual(10);
  await expect(page.locator("[data-viewer] [role=alert]")).toHaveCount(0);
  await screenshots(page, "previews");

  await card(page, "model-1.e").getByRole("button", { name: "Open model-1.e" }).click();
  await watchPicture(page.getByRole("application"));
  await page.getByRole("application").press("Enter");
  await page.getByRole("button", { name: "Ask about this", exact: true }).click();
  await expect(composer(page)).toHaveValue(/^About element \d/);
  await screenshots(page, "mesh-beside-chat", ["light"]);

  await page.getByRole("link", { name: "New chat" }).first().click();
  await expect.poll(liveContexts).toBe(0);
  await expect.poll(() => page.workers().length).toBe(0);
});
