import { readFileSync } from "node:fs";
import { LIBRARY_PAGE_SIZE } from "../lib/client/page-sizes.ts";
import { meshFixture } from "../test/support/mesh-fixtures.ts";
import {
  attach,
  card,
  catalog,
  composer,
  expect,
  expectAccessibleInBothThemes,
  makePicture,
  openChat,
  replies,
  screenshots,
  test,
} from "./support/index.ts";

const csv = (name, text) => ({ name, mimeType: "text/csv", buffer: Buffer.from(text) });
const sales = csv("sales.csv", "Month,Revenue,Cost\nJan,1200,700\nFeb,950,640\nMar,2000,900\n");

async function openForm(page, name) {
  await composer(page).fill(`/${name}`);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toBeVisible();
  return page.getByRole("dialog");
}
const run = (form) => form.getByRole("button", { name: "Run", exact: true }).click();

test("a chart is set up from a file's own columns, with a preview, and a failure keeps the form", async ({ page }) => {
  await openChat(page);
  await attach(page, { name: "photo.png", mimeType: "image/png", buffer: await makePicture() }, sales);
  const form = await openForm(page, "generate_chart");
  await expect(form.getByRole("radio", { name: /sales\.csv/ })).toBeChecked();
  await expect(form.getByRole("radio", { name: /photo\.png/ })).toHaveCount(0);
  await form.getByRole("combobox", { name: "Labels (x axis)" }).selectOption("Month");
  await form.getByRole("checkbox", { name: "Month" }).check();
  await form.getByRole("textbox", { name: "Title" }).fill("Revenue");
  await page.mouse.click(2, 2);
  await run(form);
  await expect(form.getByRole("alert")).toContainText("does not hold numbers");

  await form.getByRole("checkbox", { name: "Month" }).uncheck();
  await form.getByRole("checkbox", { name: "Revenue" }).check();
  await expect(form.getByRole("region", { name: "Preview" }).getByRole("img", { name: "Revenue" })).toBeVisible();
  await screenshots(page, "chart-form");
  await form.getByText("More options").click();
  await screenshots(page, "chart-form-options", ["light"]);
  await expectAccessibleInBothThemes(page);
  await run(form);
  await expect(card(replies(page), "Revenue.png")).toBeVisible();
  await expect(form).toBeHidden();
});

test("forms take pasted rows, name a query's tables and list a result's variables", async ({ page }) => {
  await openChat(page);
  const form = await openForm(page, "generate_spreadsheet");
  await form.getByRole("tab", { name: "Paste rows" }).click();
  await form.getByRole("textbox", { name: "Rows" }).fill("Part\tCount\nBolt\t4\nNut\t8\n");
  await expect(form).toContainText("2 rows under Part · Count");
  await screenshots(page, "spreadsheet-form", ["light"]);
  await run(form);
  await expect(catalog(page)).toContainText("spreadsheet.xlsx");
  await expect(form).toBeHidden();

  await openForm(page, "query_data");
  await form.getByRole("checkbox", { name: /spreadsheet\.xlsx/ }).check();
  await expect(form).toContainText("Part, Count");
  await form.getByRole("textbox", { name: "SQL" }).fill('select sum("Count") * 1001 as total from spreadsheet');
  await screenshots(page, "query-form", ["light"]);
  await run(form);
  await expect(replies(page).last()).toContainText(/12,?012/);
  await expect(form).toBeHidden();

  await openForm(page, "render_view");
  const result = {
    name: "run.e",
    mimeType: "application/octet-stream",
    buffer: readFileSync(meshFixture("cubes-cdf1.exo").path),
  };
  await form.locator("input[type=file]").first().setInputFiles(result);
  await form.getByRole("combobox", { name: "Colour by" }).selectOption({ index: 1 });
  await page.setViewportSize({ width: 390, height: 800 });
  await screenshots(page, "render-form-phone", ["light"]);
  await run(form);
  await expect(
    replies(page)
      .last()
      .getByRole("article", { name: /^run, .*\.png$/ }),
  ).toBeVisible();
});

test("without a model's words, an inspection and a listing show what they found", async ({ page }) => {
  await openChat(page);
  await attach(page, { ...csv("notes.txt", "Pier 1 is sound.\nPier 2 has a crack.\n"), mimeType: "text/plain" }, sales);
  await run(await openForm(page, "inspect_artifact crack"));
  const result = replies(page).last().getByRole("region", { name: "Result", exact: true });
  await expect(result.getByRole("row")).toContainText(["text", "Pier 2 has a crack."]);

  const form = await openForm(page, "inspect_artifact Feb");
  await form.getByRole("radio", { name: /sales\.csv/ }).check();
  await expect(form).toContainText("“Feb” is not used");
  await form.getByLabel("Sort by").selectOption("Revenue");
  await run(form);
  await expect(result.getByRole("table").first().getByRole("row")).toHaveText([
    /MonthRevenueCost/,
    /Feb/,
    /Jan/,
    /Mar/,
  ]);
  await expect(form).toBeHidden();
  await run(await openForm(page, "list_artifacts sales"));
  await expect(replies(page).last().getByRole("article")).toHaveText([/sales\.csv/]);
  await expect(form).toBeHidden();
  await expectAccessibleInBothThemes(page);
});

test("Select all takes the files that are not loaded, and pinning keeps the selection", async ({ page, user }) => {
  const count = LIBRARY_PAGE_SIZE + 2;
  await Promise.all(Array.from({ length: count }, (_, at) => user.upload(`note-${at}.txt`, `Note ${at}`)));
  await page.goto("/library");
  await page
    .getByRole("checkbox", { name: /^Select note-/ })
    .first()
    .check();
  const bar = page.getByRole("region", { name: "Selected files" });
  await bar.getByRole("button", { name: "Select all" }).click();
  await expect(bar).toContainText(`${count} selected`);
  await bar.getByRole("button", { name: "Pin", exact: true }).click();
  await expect(bar.getByRole("button", { name: "Pin", exact: true })).toBeHidden();
  await expect(bar).toContainText(`${count} selected`);
  expect((await user.get("/api/artifacts?pinned=true&limit=1000")).artifacts).toHaveLength(count);
});

test("an unlocked PDF stays unlocked, and a video that cannot be shown says so", async ({ page, user }) => {
  const { id } = await user.post("/api/conversations");
  const upload = (name, path) => user.upload(name, readFileSync(`test/fixtures/${path}`), { conversationId: id });
  const files = [await upload("locked.pdf", "documents/locked.pdf"), await upload("clip.mp4", "media/hevc.mp4")];
  await user.say(id, "/list_artifacts", {
    artifactIds: files.map((file) => file.id),
    tool: { name: "list_artifacts", input: {} },
  });
  await openChat(page, id);
  const clip = card(page, "clip.mp4").first();
  await clip.scrollIntoViewIfNeeded();
  // Some machines decode HEVC in hardware.
  const playsHevc = await page.evaluate(() =>
    document.createElement("video").canPlayType('video/mp4; codecs="hvc1.1.6.L93.B0"'),
  );
  if (playsHevc) await expect(clip.locator("video")).toHaveJSProperty("videoWidth", 64);
  else await expect(clip).toContainText("Only the sound plays here");

  await card(page, "locked.pdf").getByLabel("PDF password").fill("sesame");
  await page.getByRole("button", { name: "Unlock" }).click();
  await expect(card(page, "locked.pdf").getByText("Locked words")).toBeVisible();
  await page.getByRole("button", { name: "Open locked.pdf" }).click();
  await page.locator("[data-viewer=pdf]").getByRole("button", { name: "Search", exact: true }).click();
  const box = page.getByLabel("Search this PDF");
  await box.fill("words");
  await page.getByRole("button", { name: "Next match" }).click();
  await page.keyboard.press("ControlOrMeta+f");
  await expect(box).toBeFocused();
  await screenshots(page, "unlocked-pdf", ["light"]);
});
