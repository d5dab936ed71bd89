import { startHostedMcpServer } from "../test/support/hosted-mcp-server.ts";
import { expect, expectAccessibleInBothThemes, openChat, say, screenshots, test } from "./support/index.ts";

test.use({ role: "admin" });

test("a person signs in to a hosted MCP server, uses it in a chat, and signs out", async ({ page, app, model }) => {
  const hosted = await startHostedMcpServer();
  await page.goto("/admin/mcp-servers");
  await page.getByRole("button", { name: "Add server" }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Name").fill("notes");
  await dialog.getByLabel("URL", { exact: true }).fill(hosted.url);
  await dialog.getByText("OAuth client").click();
  await screenshots(page, "mcp-oauth-dialog", ["light"]);
  await dialog.getByRole("button", { name: "Add" }).click();
  const notes = page.getByRole("region", { name: "notes" });
  await expect(notes).toContainText("Each person signs in with their own account");
  await screenshots(page, "mcp-oauth-admin", ["light"]);

  await notes.getByRole("link", { name: "MCP sign-ins" }).click();
  await notes.getByRole("button", { name: "Sign in" }).click();
  await page.getByLabel("Account", { exact: true }).fill("account-1");
  await page.getByRole("button", { name: "Allow" }).click();
  await expect(page.getByText("You are signed in to notes.")).toBeVisible();
  await expect(notes).toContainText("1 tool");
  await expect(page).toHaveURL(/mcp-sign-ins$/);
  await screenshots(page, "mcp-sign-ins");
  await expectAccessibleInBothThemes(page);

  model.script("Who am I", [{ tool: "mcp__notes__whoami", input: {} }, "I have asked."]);
  await openChat(page);
  await expect(await say(page, "Who am I in notes?")).toContainText("I have asked.");
  expect(JSON.stringify(model.mock.getLastRequest().body.messages.at(-1))).toContain("account-1");

  await page.goto("/settings/mcp-sign-ins");
  await notes.getByRole("button", { name: "Sign out" }).click();
  await page.getByRole("button", { name: "Sign out" }).last().click();
  await expect(notes.getByRole("button", { name: "Sign in", exact: true })).toBeVisible();
  expect(await hosted.provider.RefreshToken.find(hosted.issued[0].refresh_token)).toBeUndefined();

  const { servers } = await app.admin.get("/api/admin/mcp-servers");
  await app.admin.delete(`/api/admin/mcp-servers/${servers.find(({ name }) => name === "notes").id}`);
  await hosted.close();
});
