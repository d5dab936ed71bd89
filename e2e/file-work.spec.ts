import { zipEntry } from "../test/support/documents.ts";
import { documentParts, makeZip, paragraph } from "../test/support/make-office.ts";
import { bareEnvironment, hasSandbox } from "../test/support/sandbox.ts";
import { attach, card, download, openChat, say } from "./support/chat.ts";
import { expectInBothThemes } from "./support/pages.ts";
import { expect, test } from "./support/test.ts";

test("one clause of a long Word file is changed, and the card shows the difference", async ({ page, user, model }) => {
  const clause =
    "<w:p><w:r><w:t xml:space='preserve'>Invoices are due within </w:t></w:r><w:r><w:rPr><w:b/></w:rPr><w:t>thirty</w:t></w:r><w:r><w:t xml:space='preserve'> days of their date.</w:t></w:r></w:p>";
  const filler = Array.from({ length: 600 }, (_, index) =>
    paragraph(`Party ${index} keeps its records in order.`),
  ).join("");
  const buffer = await makeZip(documentParts(filler + clause + filler));
  const edits = [{ find: "within thirty days", replace: "within sixty days" }];
  const artifactId = async () => (await user.get("/api/artifacts")).artifacts[0].id;
  model.script("Give them sixty days", [
    async () => ({ tool: "edit_artifact", input: { artifactId: await artifactId(), edits } }),
    "I changed the clause.",
  ]);

  await openChat(page);
  await attach(page, { name: "contract.docx", mimeType: "application/octet-stream", buffer });
  const reply = await say(page, "Give them sixty days");
  const changes = reply.getByRole("list", { name: "Changes" });
  await expect(changes.getByRole("deletion")).toHaveText("thirty");
  await expect(changes.getByRole("insertion")).toHaveText("sixty");
  await expectInBothThemes(page, "edit-artifact");
  const { path } = await download(page, card(reply, "contract.docx").getByRole("link", { name: /^Download/ }));
  expect(zipEntry(path, "word/document.xml")).toContain('<w:b/></w:rPr><w:t xml:space="preserve">sixty</w:t>');
});

test.describe("Python", () => {
  test.use({ role: "admin" });

  test("its page says whether it is on, and the chat shows code, output and failures", { tag: "@slow" }, async ({
    page,
    app,
    model,
  }) => {
    test.skip(!hasSandbox, "It needs bubblewrap and Python.");
    await page.goto("/admin/python");
    await expect(page.getByText("Python is not set up")).toBeVisible();
    await page.getByRole("button", { name: "Install" }).click();
    await expect(page.getByText(/cannot be started/)).toBeVisible();
    await expectInBothThemes(page, "python-admin");

    const python = await bareEnvironment();
    try {
      await app.restart({ env: python.env });
      await page.reload();
      await expect(page.getByText(/has passed the self-test/)).toBeVisible();
      const running = (code) => ({ tool: "run_python", input: { code } });
      const code =
        'import statistics\nmean = statistics.mean([3, 4, 8])\nopen("outputs/mean.txt", "w").write(str(mean))\nprint("mean", mean)';
      model.script("Average", [running("print(statistics.mean([3, 4, 8]))"), running(code), "The mean is 5."]);
      await openChat(page);
      const reply = await say(page, "Average 3, 4 and 8");
      await expect(reply.getByRole("region", { name: "Failed with exit code 1" })).toContainText("NameError");
      await expect(reply.getByRole("region", { name: "Output" })).toContainText("mean 5");
      await expect(reply.getByText("import statistics").first()).toBeVisible();
      await expect(card(reply, "mean.txt")).toBeVisible();
      await expectInBothThemes(page, "run-python");
    } finally {
      await python.remove();
    }
  });
});
