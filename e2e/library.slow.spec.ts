import { execFileSync } from "node:child_process";
import { noisyPicture, picture } from "../test/support/channels/media.ts";
import { makePdf } from "../test/support/make-pdf.ts";
import { attach, download, expect, expectInBothThemes, openChat, say, test, transferOf } from "./support/index.ts";

const button = (scope, name) => scope.getByRole("button", { name, exact: true });
const files = (page) => page.getByRole("list", { name: "Files" }).getByRole("listitem");
const tab = (page, name) => page.getByRole("tab", { name }).click();
const select = (page, name) => page.getByRole("checkbox", { name: `Select ${name}` }).check();
const inDays = (days) => new Date(Date.now() + days * 86_400_000).toISOString();

test("a file that is dropped on the library is uploaded, and a dragged picture of the page is not", async ({
  page,
}) => {
  await page.goto("/library");
  await expect(button(page, "Upload")).toBeVisible();
  const drag = async (name, ...types) => {
    const dataTransfer = await transferOf(page, name);
    for (const type of types) await page.getByRole("main").dispatchEvent(type, { dataTransfer });
  };
  await drag("thumbnail.txt", "dragstart", "dragover", "drop", "dragend");
  await drag("dropped.txt", "dragover");
  await expect(page.getByText("Drop to upload")).toBeVisible();
  await drag("dropped.txt", "drop");
  await expect(files(page)).toHaveText([/dropped\.txt/]);
  await expect(page.getByText("Drop to upload")).toBeHidden();
});

test("files are found by their text, filtered, pinned, zipped, deleted and restored", async ({ page, user }) => {
  test.slow();
  await page.goto("/library");
  await expect(page.getByText("No files yet")).toBeVisible();

  await user.upload("Site survey.pdf", makePdf([["Site survey", "The foundations rest on glacial clay."]]));
  await user.upload("logo.png", await picture(600, 400, "#2f6f8f").png().toBuffer());
  await user.upload("texture.jpg", await noisyPicture(48, 36).jpeg().toBuffer());
  await user.upload("model.stl", "solid empty\nendsolid empty\n");
  const loads = await user.upload("loads.csv", "storey,load\n1,420\n2,380\n3,310\n");
  await user.patch(`/api/artifacts/${loads.id}`, { expiresAt: inDays(2), tags: ["statics"] });
  const chooser = page.waitForEvent("filechooser");
  await button(page, "Upload").click();
  await (await chooser).setFiles({ name: "Résumé 報告.md", mimeType: "text/markdown", buffer: Buffer.from("# Notes") });
  await expect(files(page)).toHaveCount(6);
  await expect(files(page).filter({ hasText: "Site survey" }).locator("img")).toHaveCSS("opacity", "1");
  await expectInBothThemes(page, "library");

  await expect.poll(async () => (await user.get("/api/artifacts?q=glacial")).artifacts).toHaveLength(1);
  await page.getByLabel("Search names, tags and text").fill("foundation clay");
  await expect(files(page)).toHaveText([/Site survey/]);
  await page.getByLabel("Type", { exact: true }).selectOption("Images");
  await expect(page.getByText("No file matches")).toBeVisible();
  await button(page, "Clear the search").click();

  await tab(page, "Expiring soon");
  await expect(files(page)).toHaveText([/loads\.csv/]);
  await select(page, "loads.csv");
  await button(page, "Pin").click();
  await expect(page.getByText("Nothing expires soon")).toBeVisible();

  await tab(page, "Files");
  await button(page, "List").click();
  await select(page, "loads.csv");
  await select(page, "Résumé 報告.md");
  await expectInBothThemes(page, "library-list");
  const zip = await download(page, button(page, "Download ZIP"));
  expect(execFileSync("unzip", ["-p", zip.path], { encoding: "utf8" })).toBe(`# Notes${await user.download(loads.id)}`);

  await button(page, "Delete").click();
  await expect(page.getByRole("row")).toHaveCount(5);
  await tab(page, "Bin");
  await select(page, "loads.csv");
  await expectInBothThemes(page, "bin");
  await button(page, "Restore").click();
  await expect(page.getByRole("row")).toHaveCount(2);
  await button(page, "Empty the bin").click();
  await button(page.getByRole("dialog"), "Empty the bin").click();
  await expect(page.getByText("The bin is empty")).toBeVisible();
  expect((await user.get("/api/artifacts")).artifacts).toHaveLength(5);
});

test("versions are switched, compared and restored, and the lineage leads to relatives", async ({ page, user }) => {
  const source = await user.upload("loads.csv", "storey,load\n1,420\n");
  const first = await user.upload("report.md", "# Loads\n\nThe slab carries 420 kN.\n", { derivedFrom: source.id });
  const input = { fileName: "report.md", text: "# Loads\n\nThe slab carries 450 kN.\nChecked.\n", replaces: first.id };
  const [second] = (await user.tool("create_artifact", input)).artifacts;
  await user.tool("generate_zip", { fileName: "handover.zip", artifactIds: [second.id] });

  await page.goto(`/artifacts/${second.id}`);
  await button(page, "v2 of 2").click();
  await page.getByRole("menuitem", { name: "Show changes" }).click();
  await expect(page.locator("[data-change=removed]")).toHaveText([/420 kN/]);
  await expect(page.locator("[data-change=added]")).toHaveText([/450 kN/, /Checked/]);
  await expectInBothThemes(page, "diff");
  await page.keyboard.press("Escape");

  await button(page, "Details").click();
  const lineage = page.getByRole("list", { name: /^Lineage/ });
  await expect(lineage.getByRole("button")).toHaveText([/loads/, /report/, /create_artifact/, /generate_zip/]);
  await lineage.scrollIntoViewIfNeeded();
  await expectInBothThemes(page, "lineage");
  await button(page, "Set expiry").click();
  await page.getByLabel("Expires on").fill("2099-05-04T12:00");
  await button(page, "Save").click();
  await expect(page.getByText(/Will be removed on May 4, 2099/)).toBeVisible();

  await lineage.getByRole("button").nth(1).click();
  await button(page, "v1 of 2").click();
  await page.getByRole("menuitem", { name: "Restore this version" }).click();
  await expect(button(page, "v3 of 3")).toBeVisible();
  await expect(page.getByText("The slab carries 420 kN.")).toBeVisible();

  await page.goto("/library");
  await expect(files(page)).toHaveText([/report\.md.*v3/, /handover/, /loads/]);
  await page.getByLabel("Select report.md").check();
  await button(page, "Delete").click();
  await expect(page.getByText("1 file and 2 earlier versions moved to the bin")).toBeVisible();
  await expect(files(page)).toHaveText([/handover/, /loads/]);
});

test("a share link shows the viewer to a visitor until it is revoked", async ({ page, user, context }) => {
  const { id } = await user.upload("loads.csv", "storey,load\nground,420\nroof,380\n");
  await page.goto(`/artifacts/${id}`);
  await button(page, "Share").click();
  await expect(page.getByText(/before the link does/)).toBeHidden();
  await page.getByLabel("The link expires").selectOption("Never");
  await button(page, "Create link").click();
  const url = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await expect(page.getByText(/before the link does/)).toBeVisible();
  await expectInBothThemes(page, "share-dialog");
  await button(page, "Pin the file").click();
  await expect(page.getByText(/Never expires/)).toBeVisible();

  await page.goto("about:blank");
  const session = await context.cookies();
  await context.clearCookies();
  await page.goto(url);
  await expect(page.getByText("ground", { exact: true })).toBeVisible();
  await expectInBothThemes(page, "shared");
  const saved = await download(page, page.getByRole("link", { name: /^Download/ }).first());
  expect(saved.bytes).toEqual(await user.download(id));

  await context.addCookies(session);
  await page.goto("/library?view=shared");
  await expect(page.getByRole("link", { name: "loads.csv" })).toBeVisible();
  await expectInBothThemes(page, "shared-links");
  await button(page, "Revoke").click();
  await expect(page.getByText("Nothing is shared")).toBeVisible();
  await page.goto(url);
  await expect(page.getByText("This link no longer works")).toBeVisible();
});

test("deleting a chat sends the file of its first message to the bin", async ({ page }) => {
  await openChat(page);
  await attach(page, { name: "notes.txt", mimeType: "text/plain", buffer: Buffer.from("Notes") });
  await say(page, "Read this");
  await page.getByRole("link", { name: "Read this" }).hover();
  await button(page, "Options for Read this").click();
  await page.getByRole("menuitem", { name: "Delete" }).click();
  await page
    .getByRole("dialog")
    .getByRole("button", { name: /^Delete/ })
    .click();
  await expect(page.getByRole("dialog")).toBeHidden();
  await page.goto("/library?view=bin");
  await expect(files(page)).toHaveText([/notes\.txt/]);
});
