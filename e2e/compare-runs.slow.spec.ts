import { writeFileSync } from "node:fs";
import { pdfImages, pdfText } from "../test/support/documents.ts";
import { stretchedCube, writeExodusCube } from "../test/support/make-exodus.ts";
import { saveExodus } from "../test/support/split-exodus.ts";
import { attach, card, expect, expectAccessible, openChat, say, screenshots, test } from "./support/index.ts";
import { differenceOf, watchPicture } from "./support/watch-picture.ts";

test.slow(); // Every picture is drawn on the CPU.

const { temperature } = stretchedCube.nodal;
const run = (name, warming, cells) =>
  writeExodusCube(test.info().outputPath(name), {
    cells,
    nodal: { temperature: (x, y, z, step) => temperature(x, y, z, step) + warming * x * step },
  });

test("two runs are compared and written up, and then compared by hand", async ({ page, user, model }) => {
  const idOf = async (name) =>
    (await user.get("/api/artifacts")).artifacts.find(({ fileName }) => fileName === name).id;
  const draw = (name, more) => async () => ({
    tool: "render_view",
    input: { artifactId: await idOf(name), unit: "K", width: 1000, ...(await more()) },
  });
  const range = () => ({ range: { min: 300, max: 572 } });
  const pictures = ["hot, temperature.png", "base, temperature.png", "hot, temperature difference.png"];
  model.script("write it up", [
    draw("hot.e", range),
    draw("base.e", range),
    draw("hot.e", async () => ({ minus: await idOf("base.e") })),
    async ({ messages }) => {
      const difference = JSON.parse(messages.findLast(({ role }) => role === "tool").content).range.max;
      const figures = await Promise.all(
        pictures.map(async (name) => `![${name.slice(0, -4)}](artifact:${await idOf(name)})`),
      );
      const body = [`The hot run is up to ${difference.toFixed(1)} K warmer.`, ...figures].join("\n\n");
      return { tool: "generate_document", input: { title: "Two runs", markdown: true, body } };
    },
    "The report is ready.",
  ]);
  await openChat(page);
  await attach(page, run("hot.e", 25, 3));
  await attach(page, run("base.e", 0, 4));
  await say(page, "Compare these two runs and write it up", { timeout: 120_000 });
  const report = test.info().outputPath("report.pdf");
  writeFileSync(report, await user.download(await idOf("Two runs.pdf")));
  expect(pdfText(report)).toContain("up to 50.0 K warmer");
  expect(pdfImages(report)).toHaveLength(3);

  const open = () => card(page, "hot.e").getByRole("button", { name: /^Open/ }).first().click();
  const viewer = page.getByRole("region", { name: "Viewer for hot.e" });
  const press = (name) => viewer.getByRole("button", { name, exact: true }).click();
  const legend = viewer.getByRole("group", { name: "Legend" });
  await open();
  await press("Compare");
  await page
    .getByRole("dialog", { name: "Compare with" })
    .getByRole("button", { name: /^base\.e/ })
    .click();
  const { changedBy } = await watchPicture(viewer.getByRole("application", { name: "3D view of base.e" }));
  await expect(legend).toContainText(/300.*572/);
  await changedBy(() => viewer.getByRole("application", { name: "3D view of hot.e" }).press("ArrowUp"));
  await press("Plot along a line");
  await expect(viewer.getByRole("region", { name: "Line" })).toContainText(/hot\.e.*base\.e/);
  await expectAccessible(page);
  await screenshots(page, "mesh-side-by-side");

  await viewer.getByRole("combobox", { name: "Comparison" }).selectOption("difference");
  await expect(legend).toContainText(/Difference in temperature.*-50.*50/);
  await press("Clip");
  await press("Close viewer");
  await open();
  await expect(page).toHaveURL(/clip=x0\.5/);
  await expect(page).toHaveURL(/camera=/);
  const stage = viewer.getByRole("application");
  await watchPicture(stage);
  const turned = await stage.screenshot();
  await page.reload();
  await expect(legend).toContainText("Difference in temperature", { timeout: 60_000 });
  await expect(viewer.getByLabel("Clip coordinate")).toHaveValue("0.5");
  await expect.poll(async () => differenceOf(turned, await stage.screenshot())).toBeLessThan(0.02);
  await screenshots(page, "mesh-difference", ["light"]);
});

test("the pieces of a result are offered for joining once none is missing", async ({ page }) => {
  const bar = (rank) => ({
    geometry: () => ({
      points: Float64Array.of(rank, 0, 0, rank + 1, 0, 0),
      offsets: Uint32Array.of(0, 2),
      connectivity: Int32Array.of(0, 1),
    }),
    ids: () => rank + 1,
    blocks: [{ id: 1, name: "", type: "BAR2", first: 0, count: 1 }],
    ...{ nodeSets: [], sideSets: [], times: [], fields: [] },
  });
  const add = (rank) => attach(page, saveExodus(test.info().outputPath(`out.e.3.${rank}`), bar(rank)));
  await openChat(page);
  await add(0);
  await add(2);
  await expect(page.getByText("out.e.3.1 is missing")).toBeVisible();
  await add(1);
  await screenshots(page, "join-offer", ["light"]);
  await page.getByRole("button", { name: "Join them" }).click();
  await expect(page.getByRole("list", { name: "Attachments" }).getByRole("listitem")).toHaveText([
    /^out\.e(?!\.3\.\d)/,
  ]);
});
