import { download, expect, expectAccessible, openChat, replies, say, screenshots, test } from "./support/index.ts";
import { openFile } from "./support/open-file.ts";
import { inkOf, watchPicture } from "./support/watch-picture.ts";

const flow = `flowchart LR
  Upload[Upload a result] --> Check{Readable?}
  Check -->|yes| Draw[Draw it]
  Check -->|no| Refuse[Say why]`;

const fenced = (source) => `Here it is:\n\n\`\`\`mermaid\n${source}\n\`\`\`\n\nThat is all.`;

test("a diagram is moved, read as source and exported", async ({ page, user }) => {
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  const stage = page.getByRole("application");
  await openFile(page, user, "flow.mmd", flow);
  const { changedBy } = await watchPicture(stage);
  await expectAccessible(page);
  await screenshots(page, "mermaid");
  await changedBy(() => press("Zoom in"));
  await changedBy(() => stage.press("ArrowLeft"));
  await changedBy(() => press("Fit"));

  await press("Export");
  const svg = await download(page, page.getByRole("menuitem", { name: "Export as SVG" }));
  expect([svg.name, String(svg.bytes)]).toEqual(["flow.svg", expect.stringMatching(/^<svg[\s\S]*Readable\?/)]);
  await press("Export");
  const png = await download(page, page.getByRole("menuitem", { name: "Export as PNG" }));
  expect(await inkOf(png.bytes)).toBeGreaterThan(0.01);

  await press("Source");
  await expect(page.getByText("Check -->|no| Refuse[Say why]")).toBeVisible();
});

test("a diagram's labels and links run no script", async ({ page, user }) => {
  const source = `flowchart LR
  A["<img src=x onerror='window.ran=1'>Label"] --> B[Link]
  click B "javascript:window.ran=1"`;
  await openFile(page, user, "odd.mmd", source);
  await page.getByRole("application").getByText("Link").click();
  await expect(page.locator("[data-viewer] :is([onerror], [*|href^='javascript'])")).toHaveCount(0);
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
});

test("a streamed diagram never shows an error, and a broken one shows one", async ({ page, model }) => {
  model.script("the flow", [fenced(flow)], { chunkSize: 5, latency: 60 });
  model.script("another", [fenced("flowchart LR\n  A --> B\n  B --> [")]);
  await openChat(page);
  await page.evaluate(() => {
    const look = () => (window.sawError ||= document.body.textContent.includes("cannot be drawn"));
    new MutationObserver(look).observe(document.body, { childList: true, subtree: true });
  });
  const drawn = await say(page, "Draw the flow");
  await expect(drawn.getByRole("application")).toContainText("Say why");
  expect(await page.evaluate(() => window.sawError)).toBe(false);

  const outsideApp = () => page.locator("body > *").count();
  const before = await outsideApp();
  const broken = await say(page, "Draw another");
  await expect(broken.getByRole("alert")).toHaveText(/cannot be drawn\. Line 3/);
  await expect(broken).toContainText("B --> [");
  expect(await outsideApp()).toBe(before);
  await expectAccessible(page);
  await screenshots(page, "mermaid-fences");

  await replies(page).first().getByRole("button", { name: "Full screen" }).click();
  await expect(page.getByRole("dialog").getByRole("application")).toContainText("Say why");
});
