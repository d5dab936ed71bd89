import { apiClient, PASSWORD } from "../test/support/api-client.ts";
import { composer, expect, expectAccessibleInBothThemes, screenshots, test } from "./support/index.ts";

test.describe("signed out", () => {
  test.use({ role: null });

  test("signing in leads to the page that was asked for, and signing out ends the session", async ({ page, user }) => {
    await page.goto("/settings/api-keys");
    await expect(page).toHaveURL(/\/login\?next=/);
    await page.getByLabel("Email").fill(user.email);
    await page.getByLabel("Password").fill("not the password");
    await page.getByRole("button", { name: "Sign in" }).click();
    await expect(page.getByText("The email address or the password is wrong.")).toBeVisible();
    await expectAccessibleInBothThemes(page);
    await screenshots(page, "login", ["light"]);

    await page.getByLabel("Password").fill(PASSWORD);
    await page.keyboard.press("Enter");
    await expect(page.getByRole("heading", { name: "API keys" })).toBeVisible();
    await page.getByRole("link", { name: "New chat" }).click();
    await expect(composer(page)).toBeFocused();
    await expectAccessibleInBothThemes(page);
    await screenshots(page, "new-chat");

    await page.getByRole("button", { name: /^Account/ }).click();
    await page.getByRole("menuitem", { name: "Sign out" }).click();
    await expect(page).toHaveURL(/\/login$/);
    expect((await page.request.get("/api/me")).status()).toBe(401);
  });
});

test("a key is shown once, has the chosen scopes, and stops working when revoked", async ({ page, app }) => {
  await page.goto("/settings/api-keys");
  await expect(page.getByRole("table")).toBeVisible();
  await page.getByRole("button", { name: "New key" }).click();
  await page.getByLabel("Name").fill("Nightly export");
  await page.getByRole("checkbox", { name: /^write/ }).uncheck();
  await expect(page.getByRole("checkbox", { name: /^admin/ })).toHaveCount(0);
  await expectAccessibleInBothThemes(page);
  await page.getByRole("button", { name: "Create key" }).click();
  await page.getByRole("button", { name: "Copy: Key" }).click();
  const key = await page.evaluate(() => navigator.clipboard.readText());
  await page.getByRole("button", { name: "Done" }).click();
  await expect(page.getByRole("row", { name: /Nightly export/ })).toBeVisible();
  await expect(page.getByText(key)).toHaveCount(0);
  await expectAccessibleInBothThemes(page);
  await screenshots(page, "api-keys", ["light", "phone"]);

  const script = apiClient(app.url, key);
  expect((await script.get("/api/artifacts")).artifacts).toEqual([]);
  await expect(script.upload("a.txt", "a")).rejects.toMatchObject({ status: 403 });

  await page.getByRole("button", { name: "Revoke Nightly export" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Revoke" }).click();
  await expect(page.getByText("Nightly export")).toHaveCount(0);
  await expect(script.get("/api/artifacts")).rejects.toMatchObject({ status: 401 });
});
