import { makeIfc, reviseIfc } from "../test/support/make-ifc.ts";
import { composer, expect, expectAccessible, screenshots, test } from "./support/index.ts";
import { openFile } from "./support/open-file.ts";
import { differenceOf, expectSavedView, watchPicture } from "./support/watch-picture.ts";

test.slow(); // Every picture is drawn on the CPU.

const controlsOf = (page) => ({
  stage: page.getByRole("application"),
  press: (name) => page.getByRole("button", { name, exact: true }).click(),
  async lookFrom(side) {
    await page.getByRole("button", { name: "Camera" }).click();
    await page.getByRole("menuitem", { name: side }).click();
  },
});

test("a model is turned, cut, filtered, searched and saved as a picture", async ({ page, user }) => {
  const { stage, press, lookFrom } = controlsOf(page);
  const { artifact: model } = await openFile(page, user, "block.ifc", makeIfc());
  const { changedBy } = await watchPicture(stage);
  await expectAccessible(page);

  await changedBy(async () => {
    await stage.hover();
    await page.mouse.down();
    await stage.hover({ position: { x: 300, y: 400 } });
    await page.mouse.up();
  });
  await changedBy(() => lookFrom("Isometric"));
  await changedBy(() => press("Section"));
  await changedBy(() => page.getByRole("checkbox", { name: "Cut along X" }).check());
  await screenshots(page, "ifc-section");
  await changedBy(() => press("Section"));

  await changedBy(() => press("Hide Level 2"));
  await changedBy(() => press("Isolate Level 2"));
  await changedBy(() => press("Show all"));
  await changedBy(() => press("Fit"));
  await page.getByRole("tab", { name: "Types" }).click();
  await changedBy(() => press("Hide IfcWall"));
  await changedBy(() => press("Show IfcWall"));

  await page.getByRole("tabpanel", { name: "Types" }).getByLabel("Search elements").fill("wall 1.3");
  await changedBy(() =>
    page.getByRole("tabpanel", { name: "Types" }).getByRole("button", { name: "Wall 1.3", exact: true }).click(),
  );
  await expectSavedView(page, user, model);
});

test("every selection is drawn, with nothing else moving", async ({ page, user }) => {
  const { stage } = controlsOf(page);
  await openFile(page, user, "block.ifc", makeIfc());
  const { changedBy } = await watchPicture(stage);
  const structure = page.getByRole("tabpanel", { name: "Structure" });
  await structure.getByLabel("Search elements").fill("wall 1.");

  // Whether a change arrives before or after the worker's "finished" depends on timing, so one try proves little.
  for (let turn = 0; turn < 12; turn++) {
    await changedBy(() => structure.getByRole("button", { name: `Wall 1.${(turn % 3) + 1}`, exact: true }).click());
  }
});

test("a wall is measured, read and asked about", async ({ page, user }) => {
  const { stage, press, lookFrom } = controlsOf(page);
  await openFile(page, user, "block.ifc", makeIfc({ storeys: 1, walls: 1 }));
  const { changedBy } = await watchPicture(stage);
  await changedBy(() => lookFrom("Front"));

  // The wall is 4 m long and its top 1.5 m above the centre. Fitting leaves a margin of 12% beside it.
  const { width, height } = await stage.boundingBox();
  const metre = width / 1.12 / 4;
  const nearCorner = (side) => ({ x: width / 2 + side * (2 * metre - 4), y: height / 2 - 1.5 * metre + 4 });
  await press("Measure");
  await stage.click({ position: nearCorner(-1) });
  await expect(page.getByText("Pick the second point")).toBeVisible();
  await stage.click({ position: nearCorner(1) });
  await expect(page.getByRole("status").filter({ hasText: "ΔX" })).toContainText(/^4(\.0+)? m/);
  await expect(page.getByText("To a corner of Wall 1.1")).toBeVisible();
  await press("Measure");

  await changedBy(() => stage.click());
  const properties = page.getByRole("tabpanel", { name: "Properties" });
  await expect(properties).toContainText(/Wall 1\.1.*Brick.*NetVolume2\.24 m³.*FireRatingREI 90/);
  await expectAccessible(page);
  await screenshots(page, "ifc-properties");

  await press("Ask about this");
  await expect(composer(page)).toHaveValue(/IfcWall "Wall 1\.1" \(GlobalId \d{22}\)/);
  await expect(page.getByRole("list", { name: "Attachments" })).toContainText("block.ifc");
});

test("a storey is cut where it is, picked at its cut, compared with its earlier version, and kept", async ({
  page,
  user,
}) => {
  const { stage, press, lookFrom } = controlsOf(page);
  await user.upload("before.ifc", makeIfc());
  await openFile(page, user, "after.ifc", reviseIfc(makeIfc()));
  const { changedBy } = await watchPicture(stage);
  await press("Compare");
  await changedBy(() => page.getByRole("button", { name: /^before\.ifc/ }).click());
  const changes = page.getByRole("tabpanel", { name: "Changes" });
  await expect(changes).toContainText(/1 added.*1 removed.*1 moved.*1 changed.*Wall 1\.2.*moved by \(0, 0\.5, 0\) m/);
  await expectAccessible(page);
  await screenshots(page, "ifc-changes");
  await changedBy(() => press("Compare"));

  await changedBy(() => press("Isolate Level 2"));
  await changedBy(() => press("Section"));
  const level = page.getByRole("slider", { name: "Position of the Z cut" });
  await expect(level).toHaveAttribute("aria-valuetext", "4.200 m");
  await changedBy(() => lookFrom("Top"));
  // The middle of the storey is the cut through its second wall, with the slab a metre below.
  await changedBy(() => stage.click());
  await expect(page.getByRole("tabpanel", { name: "Properties" })).toContainText("Wall 2.2");

  await expect(page).toHaveURL(/selected=/);
  await expect(page).toHaveURL(/camera=/);
  const before = await stage.screenshot();
  await page.reload();
  await expect(level).toHaveAttribute("aria-valuetext", "4.200 m", { timeout: 60_000 });
  await expect(page.getByRole("status").filter({ hasText: "Wall 2.2" })).toBeVisible();
  await expect(page.getByRole("button", { name: "Show Level 1", exact: true })).toBeAttached();
  await expect.poll(async () => differenceOf(before, await stage.screenshot())).toBeLessThan(0.02);
});

test("a cut-off model gives its cause and the download", async ({ page, user }) => {
  await openFile(page, user, "block.ifc", makeIfc().slice(0, -500));
  const alert = page.locator("[data-viewer=ifc]").getByRole("alert");
  await expect(alert).toContainText("cut off");
  await expect(alert.getByRole("link", { name: /Download/ })).toBeVisible();
});
