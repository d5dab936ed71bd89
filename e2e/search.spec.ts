import { documentParts, makeZip, paragraph } from "../test/support/make-office.ts";
import { makePdf } from "../test/support/make-pdf.ts";
import { expect, expectInBothThemes, openChat, replies, say, test } from "./support/index.ts";

const FEE = "The termination fee is 4350 euros";
const KEYS = "The caretaker hands over the keys on the first of March";
const marked = (page) => () => page.evaluate(() => [...(CSS.highlights.get("cited") ?? [])].join(""));

test("a project's chat cites a page, which opens with its passage marked", async ({ page, user, model }) => {
  test.slow();
  const { id: projectId } = await user.post("/api/projects", { name: "Leases" });
  const pages = Array.from({ length: 90 }, (_, index) => [index === 84 ? `${FEE}.` : "The tenant keeps order."]);
  const lease = await user.upload("lease.pdf", makePdf(pages), { projectId });
  const filler = Array.from({ length: 150 }, (_, index) => paragraph(`Item ${index} was discussed and left open.`));
  const body = [...filler, paragraph(`${KEYS}.`)].join("");
  const minutes = await user.upload("minutes.docx", await makeZip(documentParts(body)), { projectId });

  await page.goto(`/projects/${projectId}?view=instructions`);
  await page.getByLabel("Instructions for the assistant").fill("Name the clause.");
  await page.getByRole("button", { name: "Save instructions" }).click();
  await expect(page.getByText("Instructions saved")).toBeVisible();
  await expectInBothThemes(page, "project-instructions");

  model.script("leaving cost", [
    { tool: "search_artifacts", input: { query: "termination fee" } },
    `The fee is 4350 euros [lease](artifact:${lease.id}#page=85). ` +
      `The caretaker has the keys [minutes](artifact:${minutes.id}#passage).`,
  ]);
  await openChat(page, (await user.post("/api/conversations", { projectId })).id);
  await say(page, "What does leaving cost?");
  const chip = replies(page).getByRole("link", { name: "lease · p. 85" });
  await chip.hover();
  await expect(page.getByRole("tooltip")).toContainText(FEE);
  await expectInBothThemes(page, "citation-card");
  await chip.click();
  await expect.poll(marked(page), { timeout: 30_000 }).toContain(FEE);
  await expect(page.locator(".textLayer").getByText(FEE)).toBeInViewport();
  await expectInBothThemes(page, "citation-page");
  await replies(page).getByRole("link", { name: "minutes" }).click();
  await expect.poll(marked(page), { timeout: 30_000 }).toContain(KEYS);

  await page.goto("/library");
  await page.getByLabel("Search names, tags and text").fill("lease termination");
  const result = page.getByRole("button", { name: /lease\.pdf.*p\. 85/ });
  await expect(result.locator("mark")).toHaveText("termination");
  await expectInBothThemes(page, "library-passage");
  await result.click();
  await expect.poll(marked(page), { timeout: 30_000 }).toContain(FEE);
});
