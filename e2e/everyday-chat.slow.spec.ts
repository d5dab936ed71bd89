import { mkdir, writeFile } from "node:fs/promises";
import { card, composer, openChat, replies, say } from "./support/chat.ts";
import { expectInBothThemes, screenshots, untilHydrated } from "./support/pages.ts";
import { expect, test } from "./support/test.ts";

test.use({ timezoneId: "Asia/Tokyo" });

const button = (within, name) => within.getByRole("button", { name, exact: true });
const chips = (page) => page.getByRole("list", { name: "Attachments" }).getByRole("listitem");

async function chooseInMenu(page, item) {
  await page.getByRole("heading", { level: 1 }).getByRole("button").click();
  await page.getByRole("menuitem", { name: item, exact: true }).click();
}

test("a chat knows its person, branches, and is shared, pinned and archived", async ({
  page,
  user,
  model,
  browser,
}) => {
  await user.upload("loads.csv", "span,load\nNorth,412\nSouth,388\n");
  await user.upload("remarks.txt", "The loads are fine.");
  await page.goto("/settings/account");
  await page.getByLabel("Instructions").fill("Answer in SI units.");
  await button(page, "Save profile").click();
  await expect(page.getByText("It holds from your next message")).toBeVisible();
  await screenshots(page, "profile", ["light"]);

  const isTold = ({ messages }) => /Asia\/Tokyo.*SI units/s.test(messages[0].content);
  model.script("Check", [(request) => (isTold(request) ? "The north span carries **412 kN**." : "I was not told.")]);
  await openChat(page);
  await composer(page).pressSequentially("Check #loa");
  await expect(page.getByRole("listbox").getByRole("option")).toHaveText([/loads\.csv/]);
  await screenshots(page, "mention", ["light"]);
  await page.keyboard.press("Enter");
  await expect(await say(page, "Check loads.csv")).toContainText("412 kN");

  await button(page, "Edit").click();
  await page.getByLabel("Edit the message").fill("Another question");
  await page.keyboard.press("Enter");
  await expect(replies(page)).toContainText("OK.");
  await button(page, "Previous branch").click();
  await expect(replies(page)).toContainText("412 kN");
  await expect(button(page, "Next branch")).toBeFocused();
  await chooseInMenu(page, "Pin");
  await expect(page.getByRole("list", { name: "Pinned" }).getByRole("link")).toHaveCount(1);
  await page.getByRole("button", { name: /^Context: / }).click();
  await expect(page.getByText(/The context is \d+% full/)).toBeVisible();
  await expectInBothThemes(page, "branches");
  await page.keyboard.press("Escape");

  await chooseInMenu(page, "Share");
  await button(page, "Create link").click();
  const url = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await screenshots(page, "share-conversation", ["light"]);
  const visitor = await (await browser.newContext()).newPage();
  const refused = [];
  visitor.on("response", (response) => response.status() >= 400 && refused.push(response.url()));
  await visitor.goto(url);
  await untilHydrated(visitor);
  await expect(replies(visitor)).toContainText("412 kN");
  await expect(card(visitor, "loads.csv")).toContainText("388");
  await expectInBothThemes(visitor, "shared-conversation");
  await button(visitor, "Open loads.csv").click();
  await expect(visitor.getByRole("dialog")).toContainText("388");
  expect(refused).toEqual([]);
  await button(page, "Revoke").click();
  await expect(button(page, "Create link")).toBeVisible();
  await visitor.reload();
  await expect(visitor.getByText("This link no longer works")).toBeVisible();
  await visitor.context().close();
  await button(page, "Cancel").click();

  await chooseInMenu(page, "Archive");
  const listed = page.getByRole("navigation", { name: "Main" }).getByRole("listitem");
  await expect(listed).toHaveCount(0);
  await button(page, "Show the archive").click();
  await expect(listed).toHaveCount(1);
});

test("a folder's files outlast a reload, a double click sends once, and Back closes a file", async ({
  page,
  context,
  model,
}, testInfo) => {
  const folder = testInfo.outputPath("site");
  await mkdir(`${folder}/north`, { recursive: true });
  for (const name of ["notes.txt", "north/notes.txt", "north/piers.txt", ".DS_Store"])
    await writeFile(`${folder}/${name}`, name);
  await openChat(page);
  await say(page, "Survey of the viaduct");
  const session = await context.newCDPSession(page);
  const drag = { x: 600, y: 300, data: { items: [], files: [folder], dragOperationsMask: 1 } };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, ...drag });
  const names = [/^site - north - notes\.txt.*\d/, /^piers\.txt.*\d/, /^site - notes\.txt.*\d/];
  await expect(chips(page)).toHaveText(names);
  await page.reload();
  await expect(chips(page)).toHaveText(names);

  model.script("Read these", ["All three are read, to the last line."], { latency: 200 });
  await composer(page).fill("Read these");
  await button(page, "Send").dblclick({ delay: 50 });
  await expect(replies(page).last()).toContainText("to the last line.");
  await expect(chips(page)).toHaveCount(0);

  const chatUrl = page.url();
  const viewer = page.getByRole("region", { name: "Viewer for piers.txt" });
  await card(page, "piers.txt")
    .getByRole("button", { name: /^piers/ })
    .click();
  await expect(viewer).toBeVisible();
  await page.goBack();
  await expect(viewer).toBeHidden();
  expect(page.url()).toBe(chatUrl);

  async function find(text, option) {
    await page.keyboard.press("ControlOrMeta+k");
    // The first time, this is before the palette has loaded.
    await page.keyboard.type(text);
    await expect(page.getByRole("combobox", { name: "Find" })).toHaveValue(text);
    await expect(page.getByRole("option", { name: option, selected: true })).toBeVisible();
  }
  await find("libr", "Library");
  await page.keyboard.press("Enter");
  await page.getByRole("searchbox", { name: /^Search (?!conversations)/ }).fill("piers");
  await expect(page).toHaveURL(/q=piers/);
  await page.reload();
  await expect(page.getByRole("main").getByText("notes.txt")).toHaveCount(0);
  await page
    .getByRole("main")
    .getByRole("button", { name: /piers\.txt/ })
    .click();
  await expect(viewer).toBeVisible();
  await page.goBack();
  await expect(viewer).toBeHidden();
  await expect(page).toHaveURL(/\/library\?q=piers/);

  await find("viaduct", /Survey|Test conversation/);
  await expectInBothThemes(page, "palette");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(chatUrl);
  await expect(composer(page)).toBeFocused();
  await find("/generate_document", /generate_document/);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog").getByLabel(/^Title/)).toBeVisible();
});
