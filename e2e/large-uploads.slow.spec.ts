import { randomBytes } from "node:crypto";
import { writeFile } from "node:fs/promises";
import { startCuttableProxy } from "../test/support/storage/cuttable-proxy.ts";
import { MIB, sha256 } from "../test/support/storage/stored.ts";
import { test as base, composer, expect, screenshots } from "./support/index.ts";

const bytes = randomBytes(100 * MIB);

const test = base.extend({
  /** The page reaches the server through this relay. Cookies take no notice of the port. */
  async network({ app, allowedErrors }, use) {
    allowedErrors.push(/^Failed to load resource: (net::ERR_|.* status of 503)/);
    const network = await startCuttableProxy(app.url);
    await use(network);
    await network.stop();
  },
  async choose({ page }, use, testInfo) {
    const file = testInfo.outputPath("run.bin");
    await writeFile(file, bytes);
    await use(async () => {
      await expect(composer(page)).toBeFocused();
      const chooser = page.waitForEvent("filechooser");
      await page.getByRole("button", { name: "Attach files" }).click();
      await (await chooser).setFiles(file);
    });
  },
});

async function expectUploadedOnce(page, user, network) {
  await expect(page.getByRole("button", { name: "Remove run.bin" })).toBeVisible({ timeout: 60_000 });
  expect((await user.get("/api/artifacts")).artifacts).toMatchObject([{ fileName: "run.bin", sha256: sha256(bytes) }]);
  // Starting again from nothing would send 70 MiB more.
  expect(network.sentBytes()).toBeLessThan(bytes.length + 40 * MIB);
}

test("a large upload survives a dropped connection and a killed server", async ({
  page,
  app,
  user,
  network,
  choose,
}) => {
  await page.goto(network.origin);
  const dropped = network.cutAfter(20 * MIB);
  await choose();
  await dropped;
  await page.waitForEvent("requestfailed", (request) => request.method() === "HEAD");
  await expect(page.getByRole("progressbar", { name: "Uploading run.bin" })).toBeVisible();
  await screenshots(page, "large-upload-waiting", ["light"]);

  network.mend();
  await network.cutAfter(75 * MIB);
  network.mend();
  await app.restart({ signal: "SIGKILL" });
  await expectUploadedOnce(page, user, network);
});

test("after a reload, choosing the same file goes on where it stopped", async ({ page, user, network, choose }) => {
  await page.goto(network.origin);
  const dropped = network.cutAfter(70 * MIB);
  await choose();
  await dropped;
  page.on("dialog", (dialog) => dialog.accept());
  await page.goto("about:blank");
  network.mend();

  await page.goto(network.origin);
  await choose();
  await expectUploadedOnce(page, user, network);
});

test("cancelling frees what was set aside, and a file that does not fit is refused by name", async ({
  page,
  app,
  user,
  network,
  choose,
}) => {
  const usedBytes = async () => (await user.get("/api/me")).usedBytes;
  await app.admin.patch(`/api/admin/users/${user.id}`, { quotaBytes: 150 * MIB });
  await page.goto(network.origin);
  await page.route("**/api/uploads/*", (route) => route.request().method() === "PATCH" || route.continue());
  const sending = page.waitForRequest((request) => request.method() === "PATCH");
  await choose();
  await sending;
  expect(await usedBytes()).toBe(bytes.length);
  await page.getByRole("button", { name: "Cancel run.bin" }).click();
  await expect.poll(usedBytes).toBe(0);

  await app.admin.patch(`/api/admin/users/${user.id}`, { quotaBytes: 50 * MIB });
  await choose();
  await expect(page.getByRole("list", { name: "Attachments" }).getByRole("alert")).toContainText("storage quota");
});
