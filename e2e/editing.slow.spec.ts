import { card, expect, expectAccessible, openChat, say, screenshots, test } from "./support/index.ts";
import { openFile } from "./support/open-file.ts";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const source = (page) => page.getByRole("textbox", { name: /^Text of / });
const preview = (page) => page.getByRole("region", { name: "Preview", exact: true });

test("a report is edited in the side panel, and saving adds a version to the chat", async ({ page, user, model }) => {
  const { id } = await user.post("/api/conversations");
  const first = await user.upload("report.md", "\ufeff# Survey\r\n\r\nDraft");
  model.script("The report", ["Thank you."]);
  await user.say(id, "The report.", { artifactIds: [first.id] });
  await openChat(page, id);
  const openPanel = () => button(card(page, "report.md"), "Open report.md").click();
  await openPanel();
  await button(page, "Edit text").click();
  await expect(source(page)).toBeFocused();
  await expect(button(page, "Save")).toBeDisabled();
  await page.keyboard.press("Control+End");
  await page.keyboard.type("\n\n## Findings");
  await expect(preview(page).getByRole("heading")).toHaveText(["Survey", "Findings"]);
  await expectAccessible(page);
  await page.emulateMedia({ colorScheme: "dark" });
  await expectAccessible(page);
  await screenshots(page, "editor");

  await button(page, "Close viewer").click();
  await openPanel();
  await expect(source(page)).toContainText("## Findings");
  await source(page).press("Control+s");
  await expect(page.getByText("Saved as version 2")).toBeVisible();
  await expect(page.getByRole("region", { name: "report.md", exact: true })).toContainText("Findings");
  await expect(button(page, "v2 of 2")).toBeVisible();
  await screenshots(page, "editor-saved", ["light"]);

  const { artifacts } = await user.get(`/api/conversations/${id}/artifacts`);
  const second = await user.get(
    `/api/artifacts/${artifacts.find((one) => one.artifact_id !== first.id).artifact_id}/metadata`,
  );
  expect(second).toMatchObject({ seriesId: first.seriesId, version: 2, fileName: "report.md" });
  expect(`${await user.download(second.id)}`).toBe("\ufeff# Survey\r\n\r\nDraft\r\n\r\n## Findings");
  expect(`${await user.download(first.id)}`).toBe("\ufeff# Survey\r\n\r\nDraft");

  model.script("What is new", [
    { tool: "inspect_artifact", input: { artifactId: second.id, search: "findings" } },
    ({ messages }) => `Line ${JSON.parse(messages.at(-1).content).matches[0].line} is new.`,
  ]);
  await expect(await say(page, "What is new?")).toContainText("Line 5 is new.");
});

test("the preview follows a diagram, JSON and a page, and says when they are broken", async ({ page, user }) => {
  page.on("dialog", (dialog) => dialog.accept());
  async function edit(fileName, content) {
    await openFile(page, user, fileName, content);
    await button(page, "Edit text").click();
  }

  await edit("flow.mmd", "graph LR\n  Mesh --> Solve");
  await source(page).fill("graph LR\n  Mesh -->");
  await expect(preview(page).getByRole("alert")).toBeVisible();
  await source(page).fill("graph LR\n  Mesh --> Report");
  await expect(preview(page).getByRole("alert")).toBeHidden();
  await expect(preview(page).getByRole("application").getByText("Report")).toBeVisible();
  await screenshots(page, "editor-mermaid", ["light"]);

  await edit("case.json", '{"steps": 4}');
  await source(page).fill('{"steps": ');
  await expect(preview(page)).toContainText("not valid JSON");
  await source(page).fill('{"steps": 40}');
  await expect(preview(page)).toContainText("steps: 40");

  await edit("page.html", "<h1>One</h1>");
  await source(page).fill("<h1>Two</h1>");
  await expect(page.frameLocator("iframe").frameLocator("iframe").getByRole("heading")).toHaveText("Two");
});

test("a failed save keeps the text, and discarding asks first", async ({ page, user, app }) => {
  const { viewer } = await openFile(page, user, "solve.py", "x = 1");
  await app.admin.patch(`/api/admin/users/${user.id}`, { quotaBytes: 8 });
  await button(page, "Edit text").click();
  await source(page).fill("import math");
  await expect(source(page).locator(".hljs-keyword")).toHaveText("import");
  await button(page, "Save").click();
  await expect(page.getByRole("region", { name: "Editor" }).getByRole("alert")).toContainText(/quota|storage|room/i);
  await expect(source(page)).toHaveText("import math");
  await button(page, "Cancel").click();
  await button(page, "Discard").click();
  await expect(viewer.locator("code")).toHaveText("x = 1");
});

test("a file that is not UTF-8 is not opened for editing", async ({ page, user }) => {
  await openFile(page, user, "notes.txt", Buffer.from("20 °C", "latin1"));
  await button(page, "Edit text").click();
  await expect(page.getByText("saving it here would lose characters")).toBeVisible();
});
