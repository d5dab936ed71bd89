import { readFileSync } from "node:fs";
import { stretchedCube, writeExodusCube } from "../test/support/make-exodus.ts";
import {
  attach,
  card,
  composer,
  download,
  expect,
  expectAccessible,
  openChat,
  say,
  screenshots,
  test,
} from "./support/index.ts";
import { openFile } from "./support/open-file.ts";
import { expectSavedView, inkOf, watchPicture } from "./support/watch-picture.ts";

async function cube(options = {}) {
  const path = test.info().outputPath("cube.e");
  await writeExodusCube(path, { cells: 3, ...stretchedCube, ...options });
  return readFileSync(path);
}

test.slow(); // Every picture is drawn on the CPU.

const controlsOf = (page) => ({
  stage: page.getByRole("application"),
  legend: page.getByRole("group", { name: "Legend" }),
  press: (name) => page.getByRole("button", { name, exact: true }).click(),
  choose: (name, label) => page.getByRole("combobox", { name, exact: true }).selectOption({ label }),
  async type(name, text) {
    await page.getByLabel(name, { exact: true }).fill(text);
    await page.keyboard.press("Enter");
  },
});

test("every control of a result changes the picture", async ({ page, user }) => {
  const { stage, legend, press, choose, type } = controlsOf(page);
  const { artifact: model } = await openFile(page, user, "cube.e", await cube());
  const { changedBy } = await watchPicture(stage);
  await expect(legend).toContainText("von Mises");
  await expectAccessible(page);

  await changedBy(() => press("Previous step"));
  await changedBy(() => choose("Component", "XX"));
  await changedBy(() => choose("Variable", "temperature"));
  await expect(legend).toContainText(/300.*411/);
  await changedBy(() => choose("Range", "All steps"));
  await expect(legend).toContainText(/300.*522/);
  await choose("Range", "Typed range");
  await changedBy(() => type("Maximum", "350"));
  await changedBy(() => page.getByLabel("Colour map").selectOption({ index: 1 }));
  await changedBy(() => type("Deformation scale", "3"));
  await changedBy(() => press("Edges"));
  await changedBy(() => press("Clip"));
  await changedBy(() => page.getByLabel("Clip position").fill("40"));
  await screenshots(page, "mesh-clipped");
  await expectSavedView(page, user, model);
  await changedBy(() => press("Clip"));

  await changedBy(async () => {
    await press("Camera");
    await page.getByRole("menuitem", { name: "Left" }).click();
  });
  await changedBy(() => page.getByRole("checkbox", { name: "left" }).check());
  await changedBy(() => page.getByRole("checkbox", { name: "corner" }).check());
  await changedBy(() => stage.press("ArrowUp"));
  await changedBy(() => page.getByRole("checkbox", { name: "cube" }).uncheck());
  await changedBy(() => press("Fit"));

  await page.getByRole("slider", { name: "Step" }).fill("0");
  await choose("Steps a second", "1/s");
  await press("Play");
  await expect(page.getByText("Step 2/2")).toBeVisible();
  await press("Pause");
});

test("a probed place is plotted, saved as CSV and asked about", async ({ page, user }) => {
  const { stage, press, choose } = controlsOf(page);
  await openFile(page, user, "cube.e", await cube());
  await watchPicture(stage);
  const saveCsv = async () =>
    String((await download(page, page.getByRole("button", { name: "Save CSV" }))).bytes).split("\r\n");

  await press("Plot through time");
  expect(await saveCsv()).toEqual(["step,time,energy", "0,0,0", "1,0.1,1", "2,0.2,4"]);

  await choose("Variable", "temperature");
  await press("Camera");
  await page.getByRole("menuitem", { name: "Top" }).click();
  const { width, height } = await stage.boundingBox();
  await stage.click({ position: { x: width / 2 + 30, y: height / 2 - 30 } });
  // The node at (2/3, 2/3, 1).
  await expect(page.getByRole("status", { name: "Probe" })).toContainText(/node 59.*448\.6667/);
  const [header, first, , last] = await saveCsv();
  expect([header, first, last]).toEqual([
    "step,time,temperature at node 59",
    "0,0,300",
    expect.stringMatching(/^2,0.2,448.666/),
  ]);
  await expectAccessible(page);
  await screenshots(page, "mesh-probed");

  await press("Ask about this");
  await expect(composer(page)).toHaveValue(/node 59.*temperature is 448\.6667 at step 2/);
  await expect(page.getByRole("list", { name: "Attachments" })).toContainText("cube.e");
});

test("on a phone, either way up, a probe and its plot leave the model in view", async ({ page, user }) => {
  const { stage, press, choose } = controlsOf(page);
  await page.setViewportSize({ width: 390, height: 844 });
  await openFile(page, user, "cube.e", await cube());
  await watchPicture(stage);
  await choose("Variable", "temperature");
  await stage.click();
  await press("Plot through time");
  const probe = page.getByRole("status", { name: "Probe" });
  for (const [width, height] of [
    [390, 844],
    [844, 390],
  ]) {
    await page.setViewportSize({ width, height });
    await expect(probe).toContainText("node");
    await expect(page.getByRole("region", { name: "History" })).toBeInViewport();
    await expect.poll(async () => (await stage.boundingBox()).height).toBeGreaterThan(170);
    const box = await stage.boundingBox();
    expect((await probe.boundingBox()).y).toBeGreaterThanOrEqual(box.y + box.height);
    await screenshots(page, `mesh-phone-${width}`, ["light"]);
  }
});

test("a model far from the origin is drawn as it is at the origin", async ({ page, user }) => {
  const pictures = [];
  for (const offset of [0, 2 ** 24]) {
    await openFile(page, user, "cube.e", await cube({ cells: 4, offset }));
    await watchPicture(page.getByRole("application"));
    pictures.push(await page.getByRole("application").screenshot());
  }
  expect(pictures[1].equals(pictures[0])).toBe(true);
});

test("without WebGL, a message shows the server's picture of a model", async ({ page }) => {
  await page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, ...more) {
      return kind.startsWith("webgl") ? null : getContext.call(this, kind, ...more);
    };
  });
  await openChat(page);
  await attach(page, { name: "cube.e", mimeType: "application/octet-stream", buffer: await cube() });
  await say(page, "Look");
  const preview = card(page, "cube.e").locator("[data-viewer]");
  await expect.poll(async () => inkOf(await preview.screenshot())).toBeGreaterThan(0.1);
  await expect(preview).toHaveText("");
});

test("a piece says so, and a cut-off file gives its cause and the download", async ({ page, user }) => {
  const bytes = await cube();
  await openFile(page, user, "cube.e.4.0", bytes);
  await expect(page.getByRole("note")).toContainText("one piece");

  await openFile(page, user, "cube.e", bytes.subarray(0, bytes.length - 100));
  const viewer = page.locator("[data-viewer=mesh]");
  await expect(viewer.getByRole("alert")).toContainText("cut off");
  await expect(viewer.getByRole("link", { name: /Download/ })).toBeVisible();
  await screenshots(page, "mesh-refused", ["light"]);
});
