import sharp from "sharp";
import { expect, test } from "vitest";
import { makePdf } from "@/test/support/make-pdf";
import { useTestServer } from "@/test/support/test-server";

const server = useTestServer();

test("a PDF's page is drawn at the width asked for, and saved as derived from the PDF", async () => {
  const { id } = await server.admin.upload("plan.pdf", await makePdf([[], ["Second floor"]]));
  const darkestOf = async (page) => {
    const { artifacts, ...facts } = await server.admin.tool("render_view", { artifactId: id, page, width: 600 });
    expect(facts).toMatchObject({ page, pages: 2, width: 600 });
    expect(artifacts[0]).toMatchObject({ fileName: `plan, page ${page}.png`, derivedFrom: [id] });
    const png = sharp(await (await fetch(new URL(artifacts[0].url, server.url))).bytes());
    expect(await png.metadata()).toMatchObject({ format: "png", width: 600 });
    return (await png.stats()).channels[0].min;
  };
  expect(await darkestOf(1)).toBe(255);
  expect(await darkestOf(2)).toBeLessThan(100);
  await expect(darkestOf(3)).rejects.toThrow(/400.*ends at page 2/);
});

test("a file without a view is refused", async () => {
  const { id } = await server.admin.upload("notes.txt", "words");
  await expect(server.admin.tool("render_view", { artifactId: id })).rejects.toThrow(/400.*no view to draw/);
});
