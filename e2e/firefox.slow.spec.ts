import { writeFile } from "node:fs/promises";
import { PASSWORD } from "../test/support/api-client.ts";
import { stretchedCube, writeExodusCube } from "../test/support/make-exodus.ts";
import { makeIfc } from "../test/support/make-ifc.ts";
import { makePdf } from "../test/support/make-pdf.ts";
import { hasFirefox, launchFirefox, openPage } from "./support/firefox.ts";
import { expect, test } from "./support/test.ts";
import { inkOf } from "./support/watch-picture.ts";

const unset = ["Bootstrap__AdminEmail", "Bootstrap__AdminPassword", "Bootstrap__ApiKey"];
test.use({ serverEnv: Object.fromEntries(unset.map((name) => [name, undefined])) });
test.skip(!hasFirefox, "It needs Firefox and Xvfb.");

const labelled = (name) => `[aria-label="${name}"]`;
const COMPOSER = `textarea${labelled("Message")}`;
const VIEWER = labelled("Viewer");
const FEE = "The termination fee is 4350 euros";

let firefox;
test.afterEach(async () => {
  const { status, expectedStatus } = test.info();
  const page = status !== expectedStatus && (await firefox?.pages())?.at(-1);
  if (page) await page.screenshot({ path: test.info().outputPath("failed.png") });
  await firefox?.close();
});

/** By keyboard, since a card moves while the previews above it load. */
async function open(page, fileName) {
  await page.focus(labelled(`Open ${fileName}`));
  await page.keyboard.press("Enter");
}

async function writeFiles() {
  const paths = ["sales.csv", "lease.pdf", "house.ifc", "cube.e"].map((name) => test.info().outputPath(name));
  await writeFile(paths[0], "region,amount\nNorth,120\nSouth,80\nNorth,140\n");
  await writeFile(paths[1], makePdf([["A lease"], [`${FEE}.`]]));
  await writeFile(paths[2], makeIfc());
  await writeExodusCube(paths[3], { cells: 3, ...stretchedCube });
  return paths;
}

test("in Firefox, from the first run through files, tools and viewers to a shared link", async ({ app, model }) => {
  test.slow();
  firefox = await launchFirefox();
  const errors = [];
  const { page, see, press, type, visit, screenshot } = await openPage(firefox, errors);

  await test.step("make the first admin", async () => {
    await visit(/http\S+\/setup\S+/.exec(app.output())[0]);
    await type("[name=email]", "ada@example.test");
    for (const field of await page.$$("input[type=password]")) await field.type(PASSWORD);
    await Promise.all([page.waitForNavigation(), press("button[type=submit]")]);
    await see(labelled("Run a tool"));
  });

  await test.step("upload, and get a reply that queries and cites", async () => {
    await (await page.$("main input[type=file]")).uploadFile(...(await writeFiles()));
    const listFiles = () => page.evaluate(async () => (await (await fetch("/api/artifacts")).json()).artifacts);
    await expect.poll(listFiles).toHaveLength(4);
    const ids = Object.fromEntries((await listFiles()).map(({ fileName, id }) => [fileName, id]));
    const sql = "SELECT region, sum(amount) AS total FROM sales GROUP BY ALL";
    model.script("Sum up", [
      { tool: "query_data", input: { sql, sources: [{ artifactId: ids["sales.csv"], as: "sales" }] } },
      `${FEE} [lease](artifact:${ids["lease.pdf"]}#page=2).`,
    ]);
    await type(
      COMPOSER,
      "Sum up the sales of each region, and then tell me what it would cost us to end the lease before its term is over.",
    );
    expect(await page.$eval(COMPOSER, (box) => box.scrollHeight - box.clientHeight)).toBeLessThan(2);
    await press(labelled("Send"));
    await see('[aria-label="Query result"] ::-p-text(260)');
    await see('[aria-label="Reply"][aria-busy="false"]');
    await screenshot("reply");
  });

  await test.step("open the viewers", async () => {
    await press("article a ::-p-text(lease)");
    await page.waitForFunction((fee) => [...(CSS.highlights.get("cited") ?? [])].join("").includes(fee), {}, FEE);
    await screenshot("pdf");
    await open(page, "sales.csv");
    await see(`${VIEWER} [role=grid] ::-p-text(140)`);
    await screenshot("table");
    for (const name of ["cube.e", "house.ifc"]) {
      await open(page, name);
      const box = await (await see(`[aria-label="Viewer for ${name}"] canvas`)).boundingBox();
      // The middle has no legend and no buttons.
      const clip = { x: box.x + box.width / 2 - 80, y: box.y + box.height / 2 - 80, width: 160, height: 160 };
      await expect.poll(async () => inkOf(await page.screenshot({ clip })), { timeout: 45_000 }).toBeGreaterThan(0.2);
      await screenshot(name);
    }
    await press(labelled("Close viewer"));
  });

  await test.step("chart a query by its form", async () => {
    await type(COMPOSER, "/generate_chart Totals\n");
    await press("[role=tablist] ::-p-text(SQL)");
    await press("[role=dialog] ::-p-text(sales.csv)");
    await type("[role=dialog] textarea", "SELECT region, amount * 2 AS twice FROM sales");
    await press("[role=dialog] fieldset label ::-p-text(twice)");
    await see('[aria-label="Preview"][aria-busy="false"] svg[width]:not(.lucide)');
    await screenshot("form");
    await press("[role=dialog] button[type=submit]");
    await page.waitForSelector("[role=dialog]", { hidden: true });
    await see('article[aria-label="Totals.png"]');
  });

  await test.step("share it", async () => {
    await press("h1 button");
    await press("[role=menu] ::-p-text(Share)");
    await press("[role=dialog] ::-p-text(Create link)");
    const url = await (await see(labelled("Link"))).evaluate((field) => field.value);
    const visitor = await openPage(await firefox.createBrowserContext(), errors);
    await visitor.visit(url);
    await visitor.see('[aria-label="Query result"] ::-p-text(260)');
    await visitor.screenshot("shared");
    await open(visitor.page, "lease.pdf");
    await visitor.see("[role=dialog] .textLayer ::-p-text(A lease)");
  });
  expect(errors).toEqual([]);
});
