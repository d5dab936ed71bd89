import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import { hasSamples, samplePath } from "../test/support/samples.ts";
import {
  attach,
  card,
  catalog,
  download,
  expect,
  expectAccessibleInBothThemes,
  expectPicture,
  makePicture,
  openChat,
  replies,
  say,
  screenshots,
  send,
  test,
} from "./support/index.ts";

const ownFile = { name: "報告 100%.txt", mimeType: "text/plain", buffer: Buffer.from("The pump ran for 412 hours.\n") };
const sampleFiles = () =>
  Object.entries({ "pdf/multicolumn.pdf": "application/pdf", "office/instrument_log.csv": "text/csv" }).map(
    ([name, mimeType]) => ({ name: path.basename(name), mimeType, buffer: readFileSync(samplePath(name)) }),
  );

/** The id that the prompt gives for a file, on the line that names it. */
function idInPrompt(request, fileName) {
  const lines = request.messages.flatMap(({ content }) => (typeof content === "string" ? content.split("\n") : []));
  return lines.flatMap((line) => (line.includes(fileName) && line.match(/[\da-f-]{36}/)) || [])[0];
}

test.use({ serverEnv: { Models__Chat: "scripted", Models__Title: "scripted" } });

test("files go in, an image, a PDF and a ZIP come out, and all outlive a restart", async ({
  page,
  app,
  model,
  allowedErrors,
}) => {
  test.setTimeout(180_000);
  if (!hasSamples)
    test.info().annotations.push({ type: "samples", description: "absent: only a made-up file is sent" });
  const uploads = [ownFile, ...(hasSamples ? sampleFiles() : [])];
  const picture = await makePicture();
  const names = [...uploads.map(({ name }) => name), "generated-1.png", "Pump report.pdf"];
  const ending = Promise.withResolvers();
  model.title = "Pump handover";
  model.draws(picture);
  model.script("a cover image", [
    { tool: "generate_image", input: { prompt: "Hills under a low sun" } },
    {
      tool: "generate_document",
      input: { title: "Pump report", body: "Läuft seit 412 Stunden.\n\n#1 costs $5 < $6.", format: "pdf" },
    },
    () => ending.promise,
  ]);
  model.script("ZIP of all", [
    (request) => ({
      tool: "generate_zip",
      input: { fileName: "handover.zip", artifactIds: names.map((name) => idInPrompt(request, name)) },
    }),
    "Everything is in **handover.zip**.",
  ]);

  await test.step("attach files and ask", async () => {
    await openChat(page);
    await attach(page, ...uploads);
    await screenshots(page, "attached", ["light"]);
    await send(page, "Make a cover image and a short PDF report from these.");
    await expect(page).toHaveURL(/\/c\/[\da-f-]{36}$/);
  });

  await test.step("files appear while the reply runs, and a reload resumes it", async () => {
    await expect(card(replies(page), "Pump report.pdf")).toBeVisible({ timeout: 40_000 });
    await expect(catalog(page).getByRole("listitem")).toHaveCount(names.length);
    await page.reload();
    await expectPicture(card(replies(page), "generated-1.png"));
    await expect(page.getByRole("button", { name: "Stop" })).toBeVisible();
    ending.resolve("Here are the cover and the report.");
    await expect(replies(page)).toContainText("Here are the cover and the report.");
    await expect(replies(page)).toHaveAttribute("aria-busy", "false");
    await expect(page.locator("[data-tool][data-status=done]")).toHaveCount(2);
    expect(model.mock.getRequests().filter((request) => request.path.includes("/images/"))).toHaveLength(1);
    await expect(page.getByRole("link", { name: "Pump handover" })).toBeVisible();
    await expect(page).toHaveTitle("Pump handover · Vitrine");
  });

  await test.step("the model zips the catalog by the ids it was given", async () => {
    const reply = await say(page, "Now a ZIP of all of them, please.");
    await expect(card(reply, "handover.zip")).toBeVisible();
    await expect(catalog(page).getByRole("listitem")).toHaveCount(names.length + 1);
    const prompts = JSON.stringify(model.mock.getRequests().map(({ body }) => body));
    expect(prompts).toContain("The pump ran for 412 hours.");
    expect(prompts).not.toMatch(/token=|sig=/);
    await expectAccessibleInBothThemes(page);
    await screenshots(page, "journey");
  });

  async function downloadAndCheck() {
    const take = (name) => download(page, card(page, name).getByRole("link", { name: `Download ${name}` }));
    for (const { name, buffer } of uploads) {
      const file = await take(name);
      expect(file.name).toBe(name);
      expect(file.bytes.equals(buffer)).toBe(true);
    }
    expect((await take("generated-1.png")).bytes.equals(picture)).toBe(true);

    const pdf = await take("Pump report.pdf");
    const text = execFileSync("pdftotext", [pdf.path, "-"], { encoding: "utf8" });
    expect(text).toContain("Läuft seit 412 Stunden.");
    expect(text).toContain("#1 costs $5 < $6.");

    const zip = await take("handover.zip");
    const unzip = (...words) => execFileSync("unzip", words, { env: { ...process.env, LC_ALL: "C.UTF-8" } });
    expect(String(unzip("-Z1", zip.path)).trim().split("\n").sort()).toEqual(names.toSorted());
    for (const { name, buffer } of [...uploads, { name: "Pump report.pdf", buffer: pdf.bytes }]) {
      expect(unzip("-p", zip.path, name).equals(buffer)).toBe(true);
    }
  }
  await test.step("download them", downloadAndCheck);

  await test.step("two hours later, after a restart, the tab that stayed open renews its links", async () => {
    allowedErrors.push(/ERR_CONNECTION_REFUSED|status of 503/);
    await card(page, "handover.zip").scrollIntoViewIfNeeded();
    await page.setViewportSize({ width: 1360, height: 300 });
    await expect(card(page, "generated-1.png").locator("img")).toHaveCount(0);
    await app.restart({ clockAheadMinutes: 120 });
    const renewed = page.waitForResponse(/\/sign$/);
    await expectPicture(card(page, "generated-1.png"));
    await renewed;
    await page.setViewportSize({ width: 1360, height: 860 });
  });

  await test.step("and everything is intact", async () => {
    await page.reload();
    await expectPicture(card(page, "generated-1.png"));
    await expect(catalog(page).getByRole("listitem")).toHaveCount(names.length + 1);
    await downloadAndCheck();
  });
});
