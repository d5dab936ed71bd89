import { makePdf } from "../test/support/make-pdf.ts";
import { expect, expectAccessible, screenshots, test } from "./support/index.ts";
import { openFile } from "./support/open-file.ts";
import { watchPicture } from "./support/watch-picture.ts";

const pages = Array.from({ length: 60 }, (_, index) => [
  `Page ${index + 1} of the report`,
  index === 41 ? "The weld is cracked" : "Nothing was found",
]);

test("a long PDF is fetched by range, drawn on demand, searched and followed by its outline", async ({
  page,
  user,
}) => {
  let fetchedBytes = 0;
  page.on("requestfinished", async (request) => {
    if (/\/api\/artifacts\/[^/]+$/.test(request.url())) fetchedBytes += (await request.sizes()).responseBodySize;
  });
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  const pageNumber = page.getByRole("textbox", { name: "Page" });
  await openFile(page, user, "report.pdf", makePdf(pages, { paddingBytes: 20e6 }));
  const { changedBy } = await watchPicture(page.getByRole("document", { name: "report.pdf" }));
  await expect(page.getByText("Page 1 of the report")).toBeVisible();
  expect(await page.locator(".page canvas").count()).toBeLessThan(5);

  await page.getByText("Page 1 of the report").click({ clickCount: 3 });
  expect(await page.evaluate(() => String(getSelection()).trim())).toBe("Page 1 of the report");
  await changedBy(() => press("Zoom out"));

  await press("Search");
  await page.getByLabel("Search this PDF").fill("WELD is");
  await expect(page.getByRole("status").filter({ hasText: "1 of 1" })).toBeVisible();
  await expect(page.locator(".highlight.selected")).toBeInViewport();
  await press("Outline");
  await expectAccessible(page);
  await screenshots(page, "pdf");

  await press("Chapter 7");
  await expect(pageNumber).toHaveValue("7");
  await expect(page.getByText("Page 7 of the report")).toBeInViewport();
  await pageNumber.fill("55");
  await pageNumber.press("Enter");
  await expect(page.getByText("Page 55 of the report")).toBeInViewport();
  expect(fetchedBytes).toBeGreaterThan(0);
  expect(fetchedBytes).toBeLessThan(2e6);
});

test("a cut-off PDF gives its cause", async ({ page, user }) => {
  await openFile(page, user, "report.pdf", makePdf(pages).subarray(0, 9000));
  await expect(page.locator("[data-viewer=pdf]").getByRole("alert")).toContainText("cut off");
});
