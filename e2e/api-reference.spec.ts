import { expect, expectAccessible, screenshots, test } from "./support/index.ts";

test("the API reference lists every route, and explains one that is searched for", async ({ page, user, app }) => {
  const { paths } = await user.get("/api/openapi.json");
  await page.goto("/settings/api-reference");
  await expect(page.locator("details")).toHaveCount(Object.values(paths).flatMap(Object.keys).length);

  await page.getByRole("searchbox", { name: "Search routes" }).fill("post admin/users account");
  const route = page.locator("details", { has: page.getByText("/api/admin/users", { exact: true }) });
  await route.locator("summary").press("Enter");
  await expect(route.locator("pre")).toContainText(`curl -X POST '${app.url}/api/admin/users'`);
  await expect(route.getByRole("term").first()).toHaveText("email required");
  await expect(route).toContainText("The key needs the scope admin");
  await expect(route).toContainText("Answer 201");
  await expectAccessible(page);
  await screenshots(page, "api-reference");

  await page.getByRole("searchbox", { name: "Search routes" }).fill("no such thing");
  await expect(page.getByText("No route matches")).toBeVisible();
});
