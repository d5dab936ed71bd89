import { documentFixture } from "../test/support/inspect-files.ts";
import { makeZip, rowsXml, workbookParts } from "../test/support/make-office.ts";
import { expect, expectInBothThemes, openChat, replies, say, screenshots, test } from "./support/index.ts";

const times = (length, make) => Array.from({ length }, (_, index) => make(index));

test("citations open slides, scans, long texts and tables at their passage", async ({ page, user, model }) => {
  test.slow();
  const rows = times(3000, (index) => [`P-${index}`, index === 2500 ? "Bearing seized" : "In order", index * 3]);
  const filler = times(12_000, (index) => `Day ${index} passed quietly on site.\n`).join("");
  const files = {
    "deck.pptx": [documentFixture("deck.pptx"), "There are cracks in pier 2", "page=2"],
    "scan.pdf": [documentFixture("mixed-scan.pdf"), "There is a penalty", "page=2"],
    "diary.txt": [`${filler}The cofferdam leaked at night. Pumps were hired.\n${filler}`, "The cofferdam leaked"],
    "notes.md": [
      `${"## Item\n\nLeft open.\n\n".repeat(300)}The **gantry** is [late](https://example.test/a). It rained.`,
      "The gantry is late",
    ],
    "piers.csv": [["pier;state;load", ...rows.map((row) => row.join(";"))].join("\n"), "One bearing has seized"],
    "piers.xlsx": [
      await makeZip(
        workbookParts({
          Old: rowsXml([
            ["a", "b"],
            [1, 2],
          ]),
          New: rowsXml([["pier", "state", "load"], ...rows]),
        }),
      ),
      "One bearing has seized",
    ],
  };
  const lines = [];
  for (const [name, [content, claim, place = "passage"]] of Object.entries(files))
    lines.push(`${claim} [${name}](artifact:${(await user.upload(name, content)).id}#${place}).`);
  const unread = async () => (await user.tool("search_artifacts", { query: "x" })).notSearched;
  await expect.poll(unread, { timeout: 60_000 }).toEqual([]);
  const search = { tool: "search_artifacts", input: { query: "cofferdam bearing", scope: "library" } };
  model.script("findings", [search, lines.join("\n\n")]);
  await openChat(page, (await user.post("/api/conversations", {})).id);
  await say(page, "List the findings");

  const open = (name) => replies(page).locator(".prose").getByRole("link", { name }).click();
  const marked = () =>
    page.evaluate(() => {
      const [range] = CSS.highlights.get("cited") ?? [];
      const { top, bottom } = range?.getBoundingClientRect() ?? {};
      return top > 0 && bottom <= innerHeight && String(range);
    });
  for (const [name, text] of [
    ["deck.pptx", "Cracks in pier 2"],
    ["scan.pdf", "enalty"],
    ["diary.txt", "The cofferdam leaked at night"],
    ["notes.md", "The gantry is late"],
  ]) {
    await open(name);
    await expect.poll(marked, { timeout: 30_000 }).toContain(text);
    await screenshots(page, `cited-${name}`, ["light", "dark"]);
  }
  const row = page.locator("tr[aria-current]");
  for (const name of ["piers.csv", "piers.xlsx"]) {
    await open(name);
    await expect(page.getByRole("heading", { name })).toBeVisible();
    await expect(row).toContainText("P-2500", { timeout: 30_000 });
    await expect(row).toBeInViewport();
  }
  await expectInBothThemes(page, "cited-row");

  await replies(page)
    .getByText(/\d passages/)
    .click();
  await page.getByRole("list", { name: "Passages" }).getByRole("link", { name: "diary.txt" }).first().click();
  await expect.poll(marked, { timeout: 30_000 }).toContain("cofferdam");
  await screenshots(page, "search-card", ["light", "dark"]);

  await page
    .getByRole("button", { name: /^Close/ })
    .first()
    .click();
  await page.setViewportSize({ width: 390, height: 800 });
  await open("deck.pptx");
  await expect.poll(marked, { timeout: 30_000 }).toContain("Cracks in pier 2");
  await screenshots(page, "cited-narrow", ["light"]);
});
