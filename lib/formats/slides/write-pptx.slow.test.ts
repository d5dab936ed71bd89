import { execFileSync } from "node:child_process";
import path from "node:path";
import { beforeAll, expect, test } from "vitest";
import { picture } from "@/test/support/channels/media";
import { deckBody } from "@/test/support/deck";
import { pdfImages, pdfText, zipEntry, zipNames } from "@/test/support/documents";
import { findProgram } from "@/test/support/find-program";
import { scratchFiles } from "@/test/support/scratch-files";
import { writeDocument } from "../document/write-document";

const write = scratchFiles();
const figure = { bytes: await picture(800, 500).png().toBuffer(), fileName: "strain.png" };
const figures = new Map([["artifact:1", figure]]);
let outputPath;
let slides;

beforeAll(async () => {
  outputPath = write();
  const brand = { color: "#7a1f3d", footer: "Acme Bridges", logo: figure };
  const { pages } = await writeDocument({
    title: "Bridge 12",
    body: deckBody("artifact:1"),
    format: "pptx",
    outputPath,
    figures,
    brand,
  });
  slides = Array.from({ length: pages }, (_, index) => zipEntry(outputPath, `ppt/slides/slide${index + 1}.xml`));
});

test("every slide has a title placeholder, and the deck has notes, tables, figures and the project's style", () => {
  for (const slide of slides) expect(slide).toMatch(/<p:ph type="title"/);
  expect(zipEntry(outputPath, "ppt/notesSlides/notesSlide3.xml")).toContain("Pause here for questions.");
  expect(slides.join()).not.toContain("Pause here");
  const tables = slides.filter((slide) => slide.includes("<a:tbl>"));
  expect(tables.length).toBeGreaterThan(1);
  for (const table of tables) expect(table).toContain("<a:t>Span</a:t>");
  expect(slides.filter((slide) => slide.includes("<p:pic>"))).toHaveLength(2);
  expect(zipEntry(outputPath, "ppt/theme/theme1.xml")).toContain('<a:accent1><a:srgbClr val="7A1F3D"/>');
  expect(
    zipNames(outputPath)
      .filter((name) => /slideLayouts\/\w+\.xml$/.test(name))
      .map((name) => zipEntry(outputPath, name))
      .join(),
  ).toContain("Acme Bridges");
  expect(slides.join()).not.toContain("</a:r><a:pPr");
});

test.skipIf(!findProgram("soffice"))("as LibreOffice draws it, every word is there and none runs off its slide", () => {
  const folder = path.dirname(outputPath);
  execFileSync(
    "soffice",
    [
      `-env:UserInstallation=file://${folder}/profile`,
      "--headless",
      "--convert-to",
      "pdf",
      "--outdir",
      folder,
      outputPath,
    ],
    { stdio: "ignore" },
  );
  const pdf = `${outputPath}.pdf`;
  const words = [...pdfText(pdf, "-bbox").matchAll(/yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)</g)];
  const body = words.filter(([, , , , word]) => !/^(Acme|Bridges|\d+)$/.test(word));
  expect(
    body.filter(([, top, right, bottom]) => top < 10 || right > 912 || bottom > 496).map((word) => word[0]),
  ).toEqual([]);
  const text = pdfText(pdf, "-layout");
  for (const expected of [
    /S24 +Sealing +2640/,
    /3\. +Reopen/,
    /14\. *Item14/,
    /The\s+end\./,
    /\[1\] Measured in October/,
  ])
    expect(text).toMatch(expected);
  // Twice in a table, once in each of 14 items, and 40 times in a paragraph.
  expect(body.filter(([, top, , , word]) => top > 110 && word === "abutment")).toHaveLength(56);
});

test("a document draws its Mermaid blocks, numbers its figures, and names a diagram that it cannot draw", async () => {
  const fence = (source) => `\`\`\`mermaid\n${source}\n\`\`\``;
  const blocks = [
    "![Strain](artifact:1)",
    fence("---\ntitle: Steps\n---\ngraph TD; A-->B; B-->C"),
    fence("sequenceDiagram\n  A->>B: Hello"),
    fence('pie\n"a": 1'),
    fence("graph TD\nPrüfung --> Ende"),
  ];
  const pdf = write("");
  const { notes } = await writeDocument({
    title: "Report",
    body: blocks.join("\n\n"),
    markdown: true,
    format: "pdf",
    outputPath: pdf,
    figures,
  });
  expect(pdfText(pdf)).toMatch(/Figure 1: Strain.*Figure 2: Steps.*Prüfung --> Ende/s);
  expect(pdfImages(pdf)).toHaveLength(3);
  expect(notes).toEqual([expect.stringContaining("diagram 3, 4 is shown as code")]);
});
