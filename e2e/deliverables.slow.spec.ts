import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import sharp from "sharp";
import { pdfImages, pdfText, zipEntry, zipNames } from "../test/support/documents.ts";
import { hasSamples, samplePath } from "../test/support/samples.ts";
import { attach, card, download, expect, expectAccessible, openChat, say, screenshots, test } from "./support/index.ts";

const sales = ["North", "South"].flatMap((region, offset) =>
  [1, 2, 3, 4].map((week) => ({ week, region, sales: week * 100 + offset * 37 })),
);

test("a CSV becomes a chart, a report that holds the chart, and a ZIP", async ({ page, user, model }, testInfo) => {
  test.skip(!hasSamples, "The samples are not here");
  const idOf = async (q) => (await user.get(`/api/artifacts?q=${q}`)).artifacts[0].id;
  model.script("report", [
    async () => ({
      tool: "generate_chart",
      input: { type: "line", title: "Pulse", artifactId: await idOf("acceleration_bom") },
    }),
    async () => ({
      tool: "generate_document",
      input: {
        title: "Shock test",
        markdown: true,
        body: `## Result\n\n![One pulse](artifact:${await idOf("Pulse.png")})`,
      },
    }),
    async () => ({
      tool: "generate_zip",
      input: { fileName: "all.zip", artifactIds: (await user.get("/api/artifacts")).artifacts.map(({ id }) => id) },
    }),
    "The report is ready.",
  ]);
  await openChat(page);
  await attach(page, samplePath("office/acceleration_bom.csv"));
  await say(page, "Chart this, write a report and pack it all", { timeout: 60_000 });
  await card(page, "Pulse.png").scrollIntoViewIfNeeded();
  await expect(card(page, "Pulse.png").locator("svg.marks")).toContainText("accel");
  await expectAccessible(page);
  await screenshots(page, "chart-in-chat");

  const zip = await download(page, card(page, "all.zip").getByRole("link", { name: /^Download/ }));
  expect(zipNames(zip.path).sort()).toEqual(["Pulse.png", "Shock test.pdf", "acceleration_bom.csv"]);
  const report = testInfo.outputPath("report.pdf");
  writeFileSync(report, execFileSync("unzip", ["-p", zip.path, "Shock test.pdf"]));
  expect(pdfText(report)).toMatch(/Shock test\s+Result\s+Figure 1: One pulse/);
  expect(pdfImages(report)).toHaveLength(1);
});

test("a chart shows values under the pointer, zooms, and lists its values, under our CSP", async ({ page, user }) => {
  const input = { type: "scatter", title: "Sales", rows: sales, x: "week", series: "region" };
  const [chart] = (await user.tool("generate_chart", input)).artifacts;
  await page.goto(`/artifacts/${chart.id}`);
  const viewer = page.locator("[data-viewer=chart]");
  const point = viewer.locator(".role-mark.mark-symbol path").nth(1);
  await point.hover({ force: true });
  await expect(viewer.getByRole("tooltip")).toContainText("200");
  await screenshots(page, "chart");
  await expectAccessible(page);

  const place = await point.getAttribute("transform");
  await viewer.getByRole("img", { name: "Sales" }).hover();
  await page.mouse.wheel(0, -300);
  await expect(point).not.toHaveAttribute("transform", place);
  await viewer.getByRole("button", { name: "Reset view" }).click();
  await expect(point).toHaveAttribute("transform", place);

  await viewer.getByRole("button", { name: "Show values" }).click();
  await expect(viewer.getByRole("row")).toHaveCount(sales.length + 1);
  await expectAccessible(page);
  await screenshots(page, "chart-values", ["light"]);
});

test("a reply is saved as PDF and DOCX, and the conversation is exported", async ({ page, model }) => {
  model.script("Summarise", ["# Findings\n\nThe deck is **sound**.\n\n| Span | Load |\n|-|-|\n| A | $x^2$ |"]);
  await openChat(page);
  await attach(page, { name: "notes.txt", mimeType: "text/plain", buffer: Buffer.from("Span A") });
  const reply = await say(page, "Summarise this");
  const save = async (name) => {
    await reply.getByRole("button", { name: "Save as a document" }).click();
    return download(page, page.getByRole("menuitem", { name }));
  };
  const pdf = await save("PDF");
  expect(pdf.name).toBe("Findings.pdf");
  expect(pdfText(pdf.path)).toContain("The deck is sound.");
  expect(zipEntry((await save("Word")).path, "word/document.xml")).toMatch(/<w:tbl>.*<m:sSup>/);
  await expectAccessible(page);
  await screenshots(page, "saved-reply");

  await page.getByRole("heading", { level: 1 }).getByRole("button").click();
  const zip = await download(page, page.getByRole("menuitem", { name: "Export as ZIP" }));
  expect(zip.name).toBe("Summarise this.zip");
  expect(zipEntry(zip.path, "conversation.md")).toContain("The deck is **sound**.");
  expect(zipEntry(zip.path, "files/notes.txt")).toBe("Span A");
  expect(zipNames(zip.path)).toContain("files/Findings.pdf");
});

test("a project's owner sets the logo, colour and footer of its documents", async ({ page, user }) => {
  const { id } = await user.post("/api/projects", { name: "Bridges" });
  await page.goto(`/projects/${id}`);
  await page.getByRole("tab", { name: "Document style" }).click();
  const buffer = await sharp({ create: { width: 300, height: 80, channels: 3, background: "#8a1c3b" } })
    .png()
    .toBuffer();
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Add a logo" }).click();
  await (await chooser).setFiles({ name: "logo.png", mimeType: "image/png", buffer });
  await expect(page.getByRole("button", { name: "Remove logo" })).toBeVisible();
  await page.getByLabel("Colour", { exact: true }).fill("#8a1c3b");
  await page.getByLabel("Footer").fill("Northspan Engineering");
  await page.getByRole("button", { name: "Save style" }).click();
  await expect(page.getByText("New documents will look like this")).toBeVisible();
  await expect(page.getByLabel("Footer")).toHaveValue("Northspan Engineering");
  await expectAccessible(page);
  await screenshots(page, "project-style");
  expect(await user.get(`/api/projects/${id}/brand`)).toMatchObject({
    color: "#8a1c3b",
    footer: "Northspan Engineering",
    logoUrl: expect.stringContaining("data:image/png"),
  });
});
