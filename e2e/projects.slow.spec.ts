import { expect, expectInBothThemes, say, signIn, test } from "./support/index.ts";

test("a project's members see its chats and files by their role, until they are removed", async ({
  page,
  context,
  app,
  user,
  model,
}) => {
  test.slow();
  const button = (name) => page.getByRole("button", { name, exact: true });
  const tab = (name) => page.getByRole("tab", { name }).click();
  const grace = await app.admin.addUser({ email: "g.hopper@example.test" });
  await page.goto("/projects");
  await button("New project").click();
  await page.getByLabel("Name").fill("Harbour bridge");
  await page.getByLabel("Description").fill("Loads, drawings and reports for the tender.");
  await button("Create project").click();
  await expect(page).toHaveURL(/\/projects\/./);
  const path = new URL(page.url()).pathname;

  await tab("Members");
  await page.getByLabel("Email").fill("nobody@example.test");
  await button("Add member").click();
  await expect(page.getByText(/There is no account for nobody/)).toBeVisible();
  await page.getByLabel("Email").fill("G.Hopper@Example.test");
  await page.getByLabel("Role", { exact: true }).selectOption("Viewer");
  await button("Add member").click();
  await expect(page.getByLabel(`Role of ${grace.email}`)).toHaveValue("viewer");
  await expectInBothThemes(page, "project-members");

  model.script("plan", [{ tool: "create_artifact", input: { fileName: "plan.md", text: "# The plan" } }, "Done."]);
  await page.getByRole("main").getByRole("link", { name: "New chat" }).click();
  await say(page, "Write a plan");

  const actAs = async ({ email }, address) => {
    await page.goto("about:blank");
    await signIn(context, app, email);
    await page.goto(address);
  };
  await actAs(grace, "/projects");
  await expect(page.getByRole("heading", { name: "Harbour bridge" })).toBeVisible();
  await expectInBothThemes(page, "projects");
  await page.getByRole("heading", { name: "Harbour bridge" }).click();
  await expect(page.getByRole("list", { name: "The project's conversations" })).toContainText("Write a plan");
  await expect(button("Upload")).toBeHidden();
  await expectInBothThemes(page, "project");
  await tab("Files");
  await page.getByLabel("Select plan.md").check();
  const bulkChanges = page.getByRole("region", { name: "Selected files" }).getByRole("button", { name: /Pin|Delete/ });
  await expect(button("Download ZIP")).toBeVisible();
  await expect(bulkChanges).toHaveCount(0);
  await page.getByRole("button", { name: /plan\.md/ }).click();
  await expect(page.getByRole("heading", { name: "The plan" })).toBeVisible();
  const controls = page.getByRole("button", { name: /^(Share|Edit text|Edit|Set expiry|New version|Delete file)$/ });
  await button("Details").click();
  await expect(page.getByText("This is the only version.")).toBeVisible();
  await expect(controls).toHaveCount(0);

  await user.patch(`/api${path}/members/${grace.id}`, { role: "editor" });
  await page.reload();
  await page.getByLabel("Select plan.md").check();
  await expect(bulkChanges).toHaveText(["Pin"]);
  await page.getByRole("button", { name: /plan\.md/ }).click();
  await button("Details").click();
  await expect(controls).toHaveCount(5);
  await expect(button("Delete file")).toBeHidden();

  await actAs(user, `${path}?view=members`);
  await button(`Remove ${grace.email}`).click();
  await button("Remove").click();
  await expect(page.getByText(grace.email)).toHaveCount(0);
  await actAs(grace, path);
  await expect(page.getByText("Project not found")).toBeVisible();
});
