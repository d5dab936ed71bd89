import { signIn as openSession, PASSWORD } from "../test/support/api-client.ts";
import { addProject, changeFile, metadataOf, namesIn } from "../test/support/people.ts";
import { attach, composer, expect, expectInBothThemes, openChat, say, test } from "./support/index.ts";

const button = (scope, name) => scope.getByRole("button", { name, exact: true });
const inDays = (days) => new Date(Date.now() + days * 86_400_000);
const textFile = (name) => ({ name, mimeType: "text/plain", buffer: Buffer.from(name) });

test("a session is ended from Settings; an ended one leads to sign-in, and a draft waits for its writer", async ({
  page,
  app,
  user,
}) => {
  const phone = await openSession(app.url, user.email);
  await page.goto("/settings/account");
  const sessions = page.getByRole("list", { name: "Sessions" }).getByRole("listitem");
  await expect(sessions).toHaveCount(2);
  await sessions.last().scrollIntoViewIfNeeded();
  await expectInBothThemes(page, "sessions");
  await sessions.last().getByRole("button").click();
  await expect(sessions).toHaveText([/This browser/]);
  await expect(phone.get("/api/me")).rejects.toMatchObject({ status: 401 });

  async function signInAfterEnding(current, next) {
    await current.delete("/api/me/sessions");
    await composer(page).press("Enter");
    await expect(page).toHaveURL(/\/login/);
    await page.getByLabel("Email").fill(next.email);
    await page.getByLabel("Password").fill(PASSWORD);
    await button(page, "Sign in").click();
    await expect(composer(page)).toBeFocused();
  }
  const other = await app.admin.addUser();
  await openChat(page);
  await composer(page).fill("My salary");
  await signInAfterEnding(user, other);
  await expect(composer(page)).toHaveValue("");
  await composer(page).fill("Lunch");
  await signInAfterEnding(other, user);
  await expect(composer(page)).toHaveValue("My salary");
});

test("files are not lost to expiry, a removed chip, or a save from an old version", async ({ page, user }) => {
  const first = await user.upload("report.md", "# Survey\n\nSpan 1\n\nSpan 2\n\nEnd");
  for (const file of [first, await user.upload("loads.csv", "a\n1")])
    await changeFile(user, file, { expiresAt: inDays(2) });
  await openChat(page);
  const notice = page.getByRole("complementary", { name: "Files that expire soon" });
  await expect(notice).toContainText("2 of your files expire within 3 days: report.md and loads.csv.");
  await expectInBothThemes(page, "expiry-notice");
  await button(notice, "Pin them").click();
  await expect(notice).toBeHidden();
  expect((await metadataOf(user, first)).pinned).toBe(true);

  await attach(page, textFile("pinned.txt"), textFile("dropped.txt"), textFile("sent.txt"));
  await changeFile(user, (await user.get("/api/artifacts?q=pinned.txt")).artifacts[0], { pinned: true });
  for (const name of ["pinned.txt", "dropped.txt"]) await button(page, `Remove ${name}`).click();
  await say(page, "Read this");
  await user.delete(`/api/conversations/${page.url().split("/").pop()}`);
  await expect.poll(async () => (await namesIn(user, { deleted: true })).sort()).toEqual(["dropped.txt", "sent.txt"]);

  await page.goto(`/artifacts/${first.id}`);
  await button(page, "Edit text").click();
  await expect(page.getByRole("textbox", { name: /^Text of / })).toBeFocused();
  await page.keyboard.press("Control+End");
  await page.keyboard.type(" of report");
  await user.upload("report.md", "# Final survey\n\nSpan 1\n\nSpan 2\n\nEnd", { replaces: first.id });
  await button(page, "Save").click();
  await expect(page.getByRole("dialog").getByRole("region", { name: "Changes" })).toContainText("# Final survey");
  await expectInBothThemes(page, "newer-version");
  await button(page, "Save with both").click();
  await expect(page.getByText("Saved as version 3")).toBeVisible();
  const [newest] = (await user.get(`/api/artifacts/${first.id}/versions`)).versions;
  expect(String(await user.download(newest.id))).toBe("# Final survey\n\nSpan 1\n\nSpan 2\n\nEnd of report");
});

test.describe("an admin", () => {
  test.use({ role: "admin" });

  test("applies the period that they typed, and is stopped by a file that came since", async ({ page, app }) => {
    const [keeper, leaver] = [await app.admin.addUser(), await app.admin.addUser()];
    const file = await keeper.upload("a.txt", "a");
    await app.admin.patch(`/api/admin/users/${keeper.id}`, { assetRetentionDays: 5 });
    const projectId = await addProject(leaver, [keeper, "editor"]);
    async function choose({ email }, name) {
      await page.getByLabel("Search users").fill(email);
      await expect(page.getByRole("row")).toHaveCount(2);
      await button(page, `Options for ${email}`).click();
      await page.getByRole("menuitem", { name }).click();
    }
    await page.goto("/admin/users");
    await choose(keeper, "Role and limits");
    await page.getByLabel("Days to keep files").fill("90");
    await expectInBothThemes(page, "typed-period");
    await button(page, "Apply to existing files").click();
    await button(page, "Apply").click();
    await expect(page.getByText("1 file changed")).toBeVisible();
    expect(Date.parse((await metadataOf(keeper, file)).expiresAt) - Date.parse(file.createdAt)).toBe(90 * 86_400_000);
    await button(page, "Cancel").click();

    await choose(leaver, "Delete");
    await expect(page.getByText(`The project Bridge goes to ${keeper.email}.`)).toBeVisible();
    await leaver.upload("late.txt", "late", { projectId });
    await button(page, "Delete user").click();
    await expect(page.getByText("They have files now.")).toBeVisible();
    await expectInBothThemes(page, "late-file");
    await page.getByLabel("Hand their files to").fill(keeper.email);
    await button(page, "Delete user").click();
    await expect(page.getByText("No user matches")).toBeVisible();
    expect(await namesIn(keeper)).toEqual(["late.txt", "a.txt"]);
  });
});
