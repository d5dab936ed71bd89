import { signIn as openSession, PASSWORD } from "../test/support/api-client.ts";
import { noise } from "../test/support/channels/media.ts";
import { startOidcProvider } from "../test/support/oidc-provider.ts";
import { composer, expect, expectInBothThemes, test } from "./support/index.ts";

const button = (scope, name) => scope.getByRole("button", { name, exact: true });

test("a user sets their retention and changes their password", async ({ page, app, user }) => {
  await app.admin.patch(`/api/admin/users/${user.id}`, { quotaBytes: 2 ** 20, dailyReplyLimit: 50 });
  await user.upload("data.bin", noise(300 * 1024));
  await page.goto("/settings/account");
  await expect(page.getByText("300 KB of 1 MB")).toBeVisible();
  await expectInBothThemes(page, "account");
  await page.getByLabel("Days to keep new files").fill("0");
  await button(page, "Save retention").click();
  await expect(page.getByText("New files are kept until deleted")).toBeVisible();
  expect((await user.upload("kept.txt", "kept")).expiresAt).toBeNull();

  await page.getByLabel("Current password").fill(PASSWORD);
  await page.getByLabel("New password").fill("another long password");
  await page.getByLabel("Repeat the password").fill("another long password");
  await button(page, "Change password").click();
  await expect(page.getByText("Your password was changed")).toBeVisible();
  expect((await page.request.get("/api/me")).status()).toBe(200);
  expect((await (await openSession(app.url, user.email, "another long password")).get("/api/me")).id).toBe(user.id);
});

test.describe("an admin", () => {
  test.use({ role: "admin" });

  test("invites someone, who makes their account", async ({ page, context }) => {
    await page.goto("/admin/users");
    await button(page, "Invite").click();
    await page.getByRole("dialog").getByLabel("Email").fill("lin@example.test");
    await button(page, "Create invitation").click();
    const url = await page.getByLabel("Invitation link").inputValue();
    await button(page, "Done").click();
    await expect(page.getByRole("list", { name: "Open invitations" })).toContainText("lin@example.test");
    await expectInBothThemes(page, "users");

    await page.goto("about:blank");
    await context.clearCookies();
    await page.goto(url);
    await page.getByLabel("Password", { exact: true }).fill(PASSWORD);
    await page.getByLabel("Repeat the password").fill(PASSWORD);
    await expectInBothThemes(page, "invitation");
    await button(page, "Create account").click();
    await expect(composer(page)).toBeVisible();
    await page.goto(url);
    await expect(page.getByText(/This invitation was used/)).toBeVisible();
  });

  test("limits, disables and deletes a user, and hands over their files", async ({ page, app, user }) => {
    const leaver = await app.admin.addUser({ email: "leaver@example.test" });
    const { id } = await leaver.upload("minutes.txt", "The minutes");
    const choose = async (name) => {
      await button(page, `Options for ${leaver.email}`).click();
      await page.getByRole("menuitem", { name }).click();
    };
    await page.goto("/admin/users");
    await page.getByLabel("Search users").fill("leaver");
    await expect(page.getByRole("row")).toHaveCount(2);
    await choose("Role and limits");
    await page.getByLabel("Storage quota").fill("2");
    await expectInBothThemes(page, "user-limits");
    await button(page, "Save").click();
    await expect(page.getByRole("cell", { name: "11 B of 2 GB" })).toBeVisible();

    await choose("Disable");
    await button(page, "Disable").click();
    await expect(page.getByText("Disabled", { exact: true })).toBeVisible();
    await expect(leaver.get("/api/me")).rejects.toMatchObject({ status: 401 });

    await choose("Delete");
    await page.getByLabel("Hand their files to").fill(user.email);
    await expectInBothThemes(page, "user-delete");
    await button(page, "Delete user").click();
    await expect(page.getByText("No user matches")).toBeVisible();
    expect(String(await user.download(id))).toBe("The minutes");

    await page.getByRole("link", { name: "Audit log" }).click();
    await expect(page.getByRole("row").nth(1)).toContainText("user.deleted");
    await expectInBothThemes(page, "audit");
  });

  test("sees what a retention policy would do, applies it and runs the purge", async ({ page, app, user }) => {
    const { id } = await user.upload("old.txt", "old");
    await page.goto("/admin/retention");
    await page.getByLabel("Maximum, in days").fill("10");
    await button(page, "Save policy").click();
    try {
      await expect(page.getByText(/would go sooner/)).toBeVisible();
      await button(page, "Run now").click();
      await expect(page.getByRole("cell", { name: "admin" }).first()).toBeVisible();
      await expectInBothThemes(page, "retention");
      await button(page, "Apply to existing files").click();
      await button(page, "Apply").click();
      await expect(page.getByText("All existing files follow the policy.")).toBeVisible();
      const { createdAt, expiresAt } = await user.get(`/api/artifacts/${id}/metadata`);
      expect(Date.parse(expiresAt) - Date.parse(createdAt)).toBe(10 * 86_400_000);
    } finally {
      await app.admin.patch("/api/admin/retention", { maxDays: null });
    }
  });

  test("reads the use of storage and models", async ({ page, app, user }) => {
    await app.admin.patch(`/api/admin/users/${user.id}`, { dailyReplyLimit: 20 });
    await user.upload("data.bin", noise(5 * 2 ** 20));
    await user.say((await user.post("/api/conversations")).id, "Hello");
    await page.goto("/admin/storage");
    await expect(page.getByRole("listitem").filter({ hasText: user.email })).toContainText("5 MB");
    await expectInBothThemes(page, "storage");
    await page.getByRole("link", { name: "Model use" }).click();
    await expect(page.getByRole("row", { name: user.email })).toContainText("1 of 20");
    await expectInBothThemes(page, "usage");
  });
});

test.describe("single sign-on", () => {
  test.use({ role: null });

  test("admits an account's owner, and tells a stranger why not", async ({ page, context, app, user }) => {
    const provider = await startOidcProvider();
    provider.admit(app.url);
    provider.claims.member = { email: user.email, email_verified: true };
    provider.claims.stranger = { email: "stranger@example.test", email_verified: true };
    async function signInAs(subject) {
      await context.clearCookies();
      await page.goto("/library");
      await button(page, "Continue with Acme ID").click();
      await page.getByLabel("Subject").fill(subject);
      await button(page, "Continue").click();
    }
    try {
      await app.restart({ env: provider.env });
      await signInAs("stranger");
      await expect(page.getByText(/ask an admin for an account/)).toBeVisible();
      await expectInBothThemes(page, "single-sign-on");
      await signInAs("member");
      await expect(page.getByRole("heading", { name: "Library" })).toBeVisible();
      const { entries } = await (await context.newCDPSession(page)).send("Page.getNavigationHistory");
      expect(entries.filter(({ url }) => url.includes("/login?next="))).toEqual([]);
      await page.goto("/login?error=Configuration");
      await expect(page).toHaveURL(`${app.url}/`);
    } finally {
      await provider.close();
    }
  });
});
