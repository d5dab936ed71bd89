import { readFileSync } from "node:fs";
import { documentParts, makeZip, paragraph } from "../test/support/make-office.ts";
import { hasSamples, samplePath, samples } from "../test/support/samples.ts";
import { card, expect, expectAccessible, openChat, screenshots, test } from "./support/index.ts";
import { openFile } from "./support/open-file.ts";

const button = (page, name) => page.getByRole("button", { name, exact: true });

const result = '{"run": 12345678901234567890, "solver": {"name": "newton", "converged": true}, "steps": [0.1, null]}';
const report =
  "---\ntitle: Survey\n---\n# Deck survey\n\nIt is **sound**. <b>raw</b>\n\n| a | b |\n| - | - |\n| 1 | 2 |";
const script = 'def stress(force, area):\n    """In pascals."""\n    return force / area  # not 0\n';
const archive = () => makeZip({ "runs/": "", "runs/first.log": "one", "runs/結果.csv": "a,b", README: "read" });

test("JSON folds, and keeps the digits of a long number", async ({ page, user }) => {
  const { viewer } = await openFile(page, user, "result.json", result);
  await expect(viewer).toContainText("12345678901234567890");
  await expectAccessible(page);
  await screenshots(page, "json", ["light"]);
  await viewer.getByRole("button", { name: /^solver/ }).click();
  await expect(viewer).not.toContainText("newton");
  await button(page, "Expand").click();
  await expect(viewer).toContainText("newton");
  await button(page, "Source").click();
  await expect(viewer.locator("code")).toHaveText(result);

  await openFile(page, user, "broken.json", '{"run": 1,');
  await expect(viewer).toContainText(/not valid JSON.*\{"run": 1,/);
});

test("Markdown is formatted, and raw HTML in it stays text", async ({ page, user }) => {
  const { viewer } = await openFile(page, user, "report.md", report);
  await expect(viewer.getByRole("heading")).toHaveText("Deck survey");
  await expect(viewer).toContainText("<b>raw</b>");
  await expect(viewer.getByRole("cell")).toHaveText(["1", "2"]);
  await screenshots(page, "markdown", ["dark"]);
});

test("code is highlighted, and a long log is filtered beyond what has loaded", async ({ page, user }) => {
  const { viewer } = await openFile(page, user, "stress.py", script);
  await expect(viewer.locator(".hljs-keyword")).toHaveText(["def", "return"]);
  await expectAccessible(page);

  const lineOf = (step) => `2025-03-01 10:00:00 ${step % 4000 === 7 ? "\x1b[31mERROR\x1b[0m" : "INFO"} step ${step}\n`;
  await openFile(page, user, "solver.log", Array.from({ length: 9000 }, (_, step) => lineOf(step)).join(""));
  await expect(viewer.getByRole("status")).toContainText("lines so far");
  await screenshots(page, "log", ["dark"]);
  await page.getByLabel("Filter lines").fill("error");
  await expect(viewer.getByRole("status")).toHaveText("3 matching lines");
  await expect(viewer.locator('[data-line="8008"]')).toHaveText("2025-03-01 10:00:00 ERROR step 8007");
  await screenshots(page, "log-filtered", ["phone"]);
  await page.getByLabel("Filter lines").fill("");
  await button(page, "Show more").click();
  await expect(viewer.getByRole("status")).toHaveText("9,000 lines");
  await page.getByLabel("Filter lines").fill("error");
  await expect(viewer.getByRole("status")).toHaveText("3 of 9,000 lines");
});

test("a ZIP lists its entries and filters them", async ({ page, user }) => {
  const { viewer } = await openFile(page, user, "runs.zip", await archive());
  await expect(viewer.locator("tbody tr")).toHaveCount(4);
  await expectAccessible(page);
  await screenshots(page, "archive", ["light", "phone"]);
  await page.getByLabel("Filter by name").fill("結果");
  await expect(viewer.locator("tbody tr")).toHaveText([/runs\/結果\.csv/]);
});

test("a Word document zooms, and only its web links stay links", async ({ page, user }) => {
  const link = (at, text) => `<w:p><w:hyperlink r:id="r${at}"><w:r><w:t>${text}</w:t></w:r></w:hyperlink></w:p>`;
  const body = paragraph("Deck survey") + link(0, "the depot") + link(1, "a script");
  const parts = documentParts(body, ["https://example.test/", "javascript:void(0)"]);
  const { viewer } = await openFile(page, user, "survey.docx", await makeZip(parts));
  await expect(viewer.getByRole("link")).toHaveText(["the depot"]);
  const width = async () => (await viewer.getByText("Deck survey").boundingBox()).width;
  const fitted = await width();
  await button(page, "Zoom in").click();
  await expect.poll(width).toBeGreaterThan(fitted * 1.1);
  await expectAccessible(page);
});

test("the Word sample shows its text and pictures", async ({ page, user }) => {
  test.skip(!hasSamples, "The samples are not here.");
  const [[name, expected]] = samples("office/elder_problem.docx");
  const { viewer } = await openFile(page, user, "elder.docx", readFileSync(samplePath(name)));
  await expect(viewer.getByText(expected.first_paragraphs[0])).toBeVisible();
  const drawn = () => viewer.locator("img").evaluateAll((images) => images.filter((one) => one.naturalWidth).length);
  await expect.poll(drawn).toBe(expected.media_files);
  await screenshots(page, "docx", ["dark", "phone"]);
});

test("an SVG is drawn as a picture, and its script does not run", async ({ page, user }) => {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="120" height="80"><circle cx="60" cy="40" r="30"/>
    <script>console.error("The script ran.")</script></svg>`;
  const { viewer } = await openFile(page, user, "pier.svg", svg);
  await expect(viewer.getByRole("img", { name: "pier.svg" })).toHaveJSProperty("naturalWidth", 120);
  await expect(viewer.locator("circle")).toHaveCount(0);
});

test("each of them has a preview in a message", async ({ page, user, model }) => {
  const { id } = await user.post("/api/conversations");
  const files = [
    ["loads.csv", `site,load\n${"north,12.5\n".repeat(9)}`, "9 rows · 2 columns"],
    ["result.json", result, "newton"],
    ["report.md", report, "Deck survey"],
    ["stress.py", script, "In pascals."],
    ["runs.zip", await archive(), "4 entries"],
    ["survey.docx", await makeZip(documentParts(paragraph("Pier 4"))), "Pier 4"],
  ];
  const artifactIds = [];
  for (const [name, content] of files) artifactIds.push((await user.upload(name, content)).id);
  const metadata = { source: "EN 1993-1-1", section: "6.2.1", page: 45 };
  const citation = { name: "Eurocode 3", description: "The yield criterion.", tags: ["citation"], metadata };
  artifactIds.push((await user.post(`/api/conversations/${id}/artifacts`, citation)).artifact_id);
  model.script("Here they are", ["Thank you."]);
  await user.say(id, "Here they are.", { artifactIds });

  await page.setViewportSize({ width: 1100, height: 2600 });
  await openChat(page, id);
  for (const [name, , text] of files) await expect(card(page, name).getByText(text)).toBeVisible();
  await expect(card(page, "Eurocode 3")).toContainText(/The yield criterion\.SourceEN 1993-1-1Section6\.2\.1Page45/);
  await expectAccessible(page);
  await page.emulateMedia({ colorScheme: "dark" });
  await expectAccessible(page);
  await screenshots(page, "previews", ["light", "dark"]);
});
