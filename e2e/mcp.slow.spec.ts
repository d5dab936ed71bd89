import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { startEverything } from "../test/support/mcp-servers.ts";
import {
  card,
  catalog,
  expect,
  expectAccessibleInBothThemes,
  openChat,
  say,
  screenshots,
  test,
} from "./support/index.ts";

const PATH = "/api/admin/mcp-servers";
let everything;
test.beforeAll(async () => {
  everything = await startEverything();
});
test.afterAll(() => everything.close());
test.afterEach(async ({ app }) => {
  for (const { id } of (await app.admin.get(PATH)).servers) await app.admin.delete(`${PATH}/${id}`);
});
test.use({ role: "admin" });

test("an admin adds a server and sets its tools' switches, which the chat obeys", async ({ page, user, model }) => {
  await page.goto("/admin/mcp-servers");
  await page.getByRole("button", { name: "Add server" }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Name").fill("everything");
  await dialog.getByLabel("URL").fill(everything.url);
  await dialog.getByRole("button", { name: "Add" }).click();
  await page.getByRole("switch", { name: "Offer get-env" }).click();
  await page.getByRole("switch", { name: "Ask before running get-sum" }).click();
  const tools = async () => (await user.get(PATH)).servers[0].tools;
  await expect.poll(tools).toContainEqual(expect.objectContaining({ name: "get-env", enabled: false }));
  await expect.poll(tools).toContainEqual(expect.objectContaining({ name: "get-sum", askBeforeRunning: true }));
  await screenshots(page, "mcp-admin");
  await expectAccessibleInBothThemes(page);

  model.script("logo", [{ tool: "mcp__everything__get-tiny-image" }, "Here it is."]);
  model.script("add up", [{ tool: "mcp__everything__get-sum", input: { a: 19, b: 23 } }, "Please approve it."]);
  await openChat(page);
  await say(page, "Show the logo");
  await expect(card(page, "get-tiny-image-1.png").locator("img")).toBeVisible();
  const reply = await say(page, "Now add up 19 and 23");
  await reply.getByRole("button", { name: "Approve" }).click();
  await expect(reply).toContainText("is 42");
  await screenshots(page, "mcp-chat");
});

test("a chat shows a returned file also when the server is not set to keep them", async ({ page, user, model }) => {
  await user.post(PATH, { name: "everything", url: everything.url });
  model.script("logo", [{ tool: "mcp__everything__get-tiny-image" }, "It is a small logo."]);
  await openChat(page);
  await say(page, "Show the logo");
  await expect(card(page, "get-tiny-image-1.png").locator("img")).toBeVisible();
});

test("an outside client's work appears as an agent session", async ({ page, app, user }) => {
  const { key } = await user.post("/api/keys", { name: "Desktop", scopes: ["read", "write", "tools"] });
  const client = new Client({ name: "test", version: "1" });
  const requestInit = { headers: { authorization: `Bearer ${key}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL("/api/mcp", app.url), { requestInit }));
  await client.callTool({ name: "save_artifact", arguments: { fileName: "notes.md", text: "# Site notes" } });
  await client.callTool({ name: "generate_document", arguments: { title: "Minutes", body: "All agreed." } });
  await client.callTool({ name: "list_artifacts", arguments: {} });
  await client.close();

  await openChat(page);
  await page.getByRole("link", { name: /Desktop \(MCP\)/ }).click();
  await expect(page.locator("[data-tool]")).toHaveCount(3);
  await card(page, "notes.md").scrollIntoViewIfNeeded();
  await expect(card(page, "notes.md")).toContainText("Site notes");
  await expect(catalog(page).getByText("Minutes.pdf")).toBeVisible();
  await screenshots(page, "mcp-session");
});
