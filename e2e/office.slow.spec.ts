import { documentFixture } from "../test/support/inspect-files.ts";
import { makeMail } from "../test/support/make-mail.ts";
import { card, expect, expectAccessible, openChat, screenshots, test } from "./support/index.ts";
import { openFile } from "./support/open-file.ts";

const isDrawn = (picture) =>
  expect.poll(() => picture.evaluate((image) => image.naturalWidth), { timeout: 20_000 }).toBeGreaterThan(0);

test("slides, Word's symbols and comments, and an e-mail's attachments are shown", async ({ page, user }) => {
  const open = async (name, content = documentFixture(name)) => (await openFile(page, user, name, content)).viewer;
  const showText = () => page.getByRole("button", { name: "Show as text" }).click();

  const deck = await open("deck.pptx");
  await expect(deck.getByText("Say hello first.")).toBeVisible();
  await isDrawn(deck.getByRole("img", { name: "Slide 1" }));
  await expectAccessible(page);
  await screenshots(page, "slides", ["light", "phone"]);
  await showText();
  await expect(deck.getByRole("row", { name: "South 5 7" })).toBeAttached();

  await expect((await open("symbols.docx")).getByText("Bore 25±2 mm")).toBeVisible();
  await expect((await open("chart.docx")).getByText("A chart or shape is not drawn here")).toBeVisible();
  await screenshots(page, "docx-chart", ["light"]);
  const commented = await open("header-comment.docx");
  await expect(commented.getByRole("note")).toContainText("1 comment");
  await showText();
  await expect(commented.getByText("Wrong load case, redo.")).toBeVisible();

  const attachments = { "memo.odt": documentFixture("memo.odt"), "plan.dwg": Buffer.alloc(9) };
  const mail = await open("site.eml", makeMail("<p>See the <b>memo</b>.</p><ol><li>Read<li>Sign</ol>", attachments));
  await expect(mail.getByRole("row", { name: "Refund 150" })).toBeAttached();
  await expect(mail.getByRole("note")).toContainText('"plan.dwg" was not read');
  await expectAccessible(page);
  await screenshots(page, "mail", ["dark", "phone"]);
  const download = page.waitForEvent("download");
  await mail.getByRole("link", { name: "memo.odt" }).click();
  expect((await download).suggestedFilename()).toBe("memo.odt");
});

test("previews draw HEIC and TIFF, and say what OCR read and what is doubtful", async ({ page, user, model }) => {
  const { id } = await user.post("/api/conversations");
  const artifactIds = [];
  for (const name of ["photo.heic", "scan.tiff", "mixed-scan.pdf", "gbk.zip", "deck.odp"]) {
    artifactIds.push((await user.upload(name, documentFixture(name))).id);
  }
  model.script("From the site", ["Thank you."]);
  await user.say(id, "From the site.", { artifactIds });
  await page.setViewportSize({ width: 1100, height: 2400 });
  await openChat(page, id);
  await isDrawn(page.getByRole("img", { name: "photo.heic" }));
  await isDrawn(card(page, "scan.tiff").getByRole("img", { name: "Page 1" }));
  await isDrawn(card(page, "deck.odp").getByRole("img", { name: "Slide 1" }));
  await expect(card(page, "mixed-scan.pdf").getByRole("note")).toContainText("page 2 was read by OCR", {
    timeout: 20_000,
  });
  await expect(card(page, "gbk.zip").getByRole("note")).toContainText("not in UTF-8");
  await screenshots(page, "office-previews", ["light"]);

  const { viewer } = await openFile(page, user, "mixed-scan.pdf", documentFixture("mixed-scan.pdf"));
  await viewer.getByRole("button", { name: "Search", exact: true }).click();
  await viewer.getByLabel("Search this PDF").fill("penalty");
  await expect(viewer.locator('.page[data-page-number="2"] .highlight')).toHaveText(/penalty/i, { timeout: 20_000 });
  await screenshots(page, "scan-search", ["light", "dark", "phone"]);
});
