import {
  attach,
  card,
  catalog,
  composer,
  download,
  expect,
  expectAccessibleInBothThemes,
  expectPicture,
  makePicture,
  openChat,
  replies,
  say,
  screenshots,
  signIn,
  test,
  transferOf,
} from "./support/index.ts";

const textFile = (name, text = name) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
const chips = (page) => page.getByRole("list", { name: "Attachments" }).getByRole("listitem");

async function tabTo(control) {
  await expect(async () => {
    await control.page().keyboard.press("Tab");
    expect(await control.evaluate((element) => element === document.activeElement)).toBe(true);
  }).toPass({ intervals: [0], timeout: 15_000 });
}

test("files are dropped, pasted, cancelled and removed", async ({ page, user }) => {
  await openChat(page);
  const dataTransfer = await transferOf(page, "dropped.txt");
  await composer(page).dispatchEvent("dragover", { dataTransfer });
  await expect(page.getByText("Drop to attach")).toBeVisible();
  await composer(page).dispatchEvent("drop", { dataTransfer });
  await composer(page).evaluate(
    (field, clipboardData) => field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true })),
    await transferOf(page, "pasted.txt"),
  );
  await expect(page.getByRole("button", { name: /^Remove / })).toHaveCount(2);
  await attach(page, textFile("empty.txt", ""), textFile("mistake.txt"));
  await page.getByRole("button", { name: "Remove mistake.txt" }).click();

  await page.route(/fileName=stalled/, () => {});
  await page.locator("input[type=file]").setInputFiles(textFile("stalled.txt"));
  await expect(page.getByRole("progressbar", { name: "Uploading stalled.txt" })).toBeVisible();
  await expect(page.getByRole("button", { name: "Send", exact: true })).toBeDisabled();
  await expectAccessibleInBothThemes(page);
  await screenshots(page, "uploading", ["light", "phone"]);
  await page.getByRole("button", { name: "Cancel stalled.txt" }).click();

  await say(page, "");
  await expect(chips(page)).toHaveCount(0);
  const { artifacts } = await user.get("/api/artifacts");
  expect(artifacts.map(({ fileName }) => fileName).sort()).toEqual(["dropped.txt", "empty.txt", "pasted.txt"]);
  await expect(catalog(page).getByRole("listitem")).toHaveCount(3);
});

test("an upload that is refused says why, and holds the message back", async ({ page, app, context }) => {
  const cramped = await app.admin.addUser({ quotaBytes: 10 });
  await signIn(context, app, cramped.email);
  await openChat(page);
  await page.locator("input[type=file]").setInputFiles(textFile("big.txt", "x".repeat(100)));
  await expect(chips(page).getByRole("alert")).toContainText(/quota/i);
  await composer(page).fill("Read this");
  await expect(page.getByRole("button", { name: "Send", exact: true })).toBeDisabled();
});

test("the catalog filters, previews, pins, downloads and reuses files", async ({ page, user }) => {
  const { id: conversationId } = await user.post("/api/conversations", { title: "Survey" });
  const picture = await user.upload("hills.png", await makePicture(), { contentType: "image/png" });
  const notes = await user.upload("notes.bin", "Borehole 7");
  await user.say(conversationId, "Here they are", { artifactIds: [picture.id, notes.id] });
  await openChat(page, conversationId);
  const rows = catalog(page).getByRole("listitem");
  const choose = async (fileName, item) => {
    await catalog(page)
      .getByRole("button", { name: `Options for ${fileName}` })
      .click();
    await page.getByRole("menuitem", { name: item }).click();
  };
  await expect(rows).toHaveText([/notes\.bin.*in 30 days/, /hills\.png/]);

  await expect(rows.last().locator("img")).toHaveJSProperty("naturalWidth", 512);

  await choose("notes.bin", "Pin to keep");
  await expect(rows.first()).toContainText("Pinned");
  await catalog(page).getByRole("button", { name: "Pinned", exact: true }).click();
  await expect(rows).toHaveText([/notes\.bin/]);
  await catalog(page).getByRole("button", { name: "All" }).click();
  await page.getByLabel("Filter files").fill("hil");
  await expect(rows).toHaveText([/hills\.png/]);
  await page.getByLabel("Filter files").clear();

  await catalog(page).getByRole("button", { name: "Options for notes.bin" }).click();
  expect(String((await download(page, page.getByRole("menuitem", { name: "Download" }))).bytes)).toBe("Borehole 7");

  const opener = catalog(page).getByRole("button", { name: /^hills\.png/ });
  await opener.press("Enter");
  const viewer = page.getByRole("complementary", { name: "Viewer" });
  await expectPicture(viewer);
  await viewer.getByRole("button", { name: "Details" }).click();
  await expect(viewer.getByText("SHA-256")).toBeVisible();
  await expectAccessibleInBothThemes(page);
  await screenshots(page, "viewer", ["light"]);
  await viewer.getByRole("button", { name: "Full screen" }).click();
  await page.keyboard.press("Escape");
  await expect(viewer.getByRole("button", { name: "Full screen", exact: true })).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(opener).toBeFocused();

  await page.getByRole("button", { name: "Enlarge hills.png" }).click();
  await expectPicture(page.getByRole("dialog"));
  await page.keyboard.press("Escape");

  await choose("notes.bin", "Attach to the next message");
  await expect(composer(page)).toBeFocused();
  await say(page, "And this one again");
  await expect(card(page, "notes.bin")).toHaveCount(2);

  await choose("hills.png", "Delete");
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await expect(card(page, "hills.png")).toContainText("This file was deleted");
  await expect(rows).toHaveCount(1);

  await page.goto(`/artifacts/${notes.id}`);
  await page.getByRole("button", { name: "Ask about this file" }).click();
  await expect(chips(page)).toHaveText([/notes\.bin/]);
});

test("a slash command is run from its form, by keyboard alone", async ({ page, user }) => {
  await openChat(page);
  await attach(page, textFile("readings.txt"));
  await expect(composer(page)).toBeFocused();
  await page.keyboard.type("/gen");
  await expect(page.getByRole("option", { name: /generate_document/ })).toBeVisible();
  await expectAccessibleInBothThemes(page);
  await screenshots(page, "commands", ["light"]);
  await page.keyboard.type("erate_z");
  await page.keyboard.press("Enter");

  const form = page.getByRole("dialog");
  await expect(form.getByRole("checkbox", { name: /readings\.txt/ })).toBeChecked();
  await page.keyboard.type("bundle.zip");
  await tabTo(form.locator("summary", { hasText: "More options" }));
  await page.keyboard.press("Enter");
  await tabTo(form.getByRole("button", { name: /^Add/ }));
  await page.keyboard.press("Enter");
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.type("Read me first");
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.type("README.txt");
  await expectAccessibleInBothThemes(page);
  await screenshots(page, "command-form", ["light", "phone"]);
  await page.keyboard.press("Enter");

  await expect(card(replies(page), "bundle.zip")).toBeVisible();
  await expect(composer(page)).toBeFocused();
  const [zip] = (await user.get("/api/artifacts")).artifacts;
  expect((await user.tool("inspect_artifact", { artifactId: zip.id })).entries).toHaveLength(2);
});

test("a command that is sent before the tools have loaded opens its form", async ({ page }) => {
  const loaded = Promise.withResolvers();
  await page.route("**/api/tools", (route) => loaded.promise.then(() => route.continue()));
  await openChat(page);
  await page.keyboard.type("/generate_zip bundle.zip");
  await page.keyboard.press("Enter");
  loaded.resolve();
  await expect(page.getByRole("dialog").getByRole("textbox").first()).toHaveValue("bundle.zip");
});

test("a command's form runs when the composer is empty", async ({ page }) => {
  await openChat(page);
  await page.getByRole("button", { name: "Write a document" }).click();
  const form = page.getByRole("dialog");
  await form.getByRole("textbox", { name: "Title" }).fill("Minutes");
  await form.getByRole("textbox", { name: "Body" }).fill("Nothing was decided.");
  await form.getByRole("button", { name: "Run", exact: true }).click();
  await expect(page.getByRole("complementary", { name: "Files" })).toContainText("Minutes.pdf");
});

test("a command that fails says why once, and a listing of files draws no cards", async ({ page, user, model }) => {
  const { id: conversationId } = await user.post("/api/conversations");
  const broken = await user.upload("broken.pdf", "%PDF-1.7 and nothing more", { conversationId });
  const tool = { name: "inspect_artifact", input: { artifactId: broken.id } };
  await expect(user.say(conversationId, "", { tool })).rejects.toThrow();
  const { error } = (await user.get(`/api/conversations/${conversationId}/messages`)).messages.at(-1);
  await openChat(page, conversationId);
  await expect(replies(page).getByText(error.message)).toHaveCount(1);
  await screenshots(page, "command-failed", ["light"]);

  model.script("Which files", [{ tool: "list_artifacts" }, "There is one."]);
  const reply = await say(page, "Which files are here?");
  await reply.locator("[data-tool=list_artifacts]").getByRole("button").click();
  await expect(reply).toContainText("broken.pdf");
  await expect(reply).not.toContainText("token=");
  await expect(reply.getByRole("article")).toHaveCount(0);
  await screenshots(page, "tool-details", ["light"]);
});

test("on a phone, conversations and files are drawers", async ({ page, user }) => {
  const { id: conversationId } = await user.post("/api/conversations", { title: "Site visit" });
  const picture = await user.upload("hills.png", await makePicture(), { contentType: "image/png" });
  await user.say(conversationId, "x".repeat(300), { artifactIds: [picture.id] });
  await page.setViewportSize({ width: 390, height: 800 });
  await openChat(page);
  await page.getByRole("button", { name: "Show conversations" }).click();
  await page.getByRole("link", { name: "Site visit" }).click();
  await expectPicture(card(page, "hills.png"));
  await expect(page.getByText("xxx")).toBeInViewport({ ratio: 1 });

  await page.getByRole("button", { name: "Show files" }).click();
  await expectAccessibleInBothThemes(page);
  await screenshots(page, "drawer", ["phone"]);
  await page.getByRole("button", { name: /^hills\.png/ }).click();
  await expectPicture(page.getByRole("dialog", { name: "Viewer" }));
  await page.getByRole("button", { name: "Ask about this file" }).click();
  await expect(composer(page)).toBeFocused();
  await expect(chips(page)).toHaveText([/hills\.png/]);
});
