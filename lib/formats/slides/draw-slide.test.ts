import { readFileSync } from "node:fs";
import { convertPptxToSvg } from "pptx-glimpse";
import PptxGenJS from "pptxgenjs";
import sharp from "sharp";
import { expect, test } from "vitest";
import { scratchFiles } from "@/test/support/scratch-files";
import { drawSlide } from "./draw-slide";
import { odpBackdrops } from "./odp-backdrops";
import { prepareSlides } from "./prepare-slides";
import { withTableStyles } from "./table-styles";

const scratch = scratchFiles();
const pixelAt = async (picture, left, top) => [
  ...(await sharp(picture).extract({ left, top, width: 1, height: 1 }).removeAlpha().raw().toBuffer()),
];

async function prepare(fill) {
  const deck = new PptxGenJS();
  const band = { rect: { x: 0, y: 0, w: "100%", h: 1, fill: { color: "008080" } } };
  deck.defineSlideMaster({ title: "Own", background: { color: "FFFF00" }, objects: [band] });
  fill(deck.addSlide({ masterName: "Own" }));
  const outputPath = scratch();
  await prepareSlides({ path: scratch(await deck.write({ outputType: "nodebuffer" })), outputPath });
  return outputPath;
}

test("a slide has the background and the shapes of its layout", async () => {
  const outputPath = scratch();
  const drawn = await drawSlide(
    { path: await prepare(() => {}), page: 1, width: 400, outputPath },
    { limitMemory() {} },
  );
  expect(drawn).toEqual({ width: 400, height: 225, isPartial: false });
  expect([await pixelAt(outputPath, 200, 10), await pixelAt(outputPath, 200, 200)]).toEqual([
    [0, 128, 128],
    [255, 255, 0],
  ]);
});

test("a slide's lists have the numbers that PowerPoint shows", async () => {
  const item = (numberStartAt) => ({
    text: "Step",
    options: { bullet: { type: "number", numberStartAt }, breakLine: true },
  });
  const texts = [item(1), item(1), { text: "Then", options: { breakLine: true } }, item(1), item(2), item(7)];
  const path = await prepare((slide) => slide.addText(texts, { x: 1, y: 1, w: 5, h: 4 }));
  const { slides } = await convertPptxToSvg(readFileSync(path), { skipSystemFonts: true, textOutput: "text" });
  expect(slides[0].svg.match(/(?<=>)\d\.(?=<)/g)).toEqual(["1.", "2.", "1.", "2.", "7."]);
});

test("a table gets its style's fills, except where a cell has its own", () => {
  const cell = (own) => `<a:tr><a:tc><a:txBody><a:lstStyle/></a:txBody><a:tcPr>${own}</a:tcPr></a:tc></a:tr>`;
  const style =
    '<a:tblPr firstRow="1"><a:tableStyleId>{5C22544A-7EE6-4342-B048-85BDC9FD1C3A}</a:tableStyleId></a:tblPr>';
  const [head, body] = withTableStyles(
    `<a:tbl>${style}<a:gridCol w="1"/>${cell("")}${cell("<a:noFill/>")}</a:tbl>`,
    "",
  ).split("</a:tr>");
  expect(head).toMatch(/b="1".*"lt1".*"accent1"/);
  expect(body).not.toContain("accent1");
});

test("an OpenDocument slide has the background and the shapes of its master page", async () => {
  const style = (name, color) =>
    `<style:style style:name="${name}"><style:properties draw:fill="solid" draw:fill-color="${color}"/></style:style>`;
  const master = `<style:master-page style:name="Own" draw:style-name="page">
    <draw:rect draw:style-name="band" svg:x="0cm" svg:y="0cm" svg:width="2in" svg:height="1cm"/></style:master-page>`;
  const parts = new Map([
    ["styles.xml", style("page", "#ffff00") + style("band", "#008080") + master],
    ["content.xml", '<draw:page draw:master-page-name="Own"/>'],
  ]);
  const svg = Buffer.from(odpBackdrops(parts, { width: 200, height: 100 })[0]);
  expect([await pixelAt(svg, 140, 25), await pixelAt(svg, 150, 25)]).toEqual([
    [0, 128, 128],
    [255, 255, 0],
  ]);
});
