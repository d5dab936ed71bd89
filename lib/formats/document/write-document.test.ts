import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import * as fc from "fast-check";
import sharp from "sharp";
import { afterAll, describe, expect, test } from "vitest";
import { createWorkerPool } from "@/lib/workers/worker-pool";
import {
  pdfFonts,
  pdfImages,
  pdfInfo,
  pdfText,
  reportChapter,
  scriptSamples,
  zipEntry,
  zipNames,
} from "@/test/support/documents";

const folder = mkdtempSync(path.join(tmpdir(), "vitrine-document-"));
const workers = createWorkerPool();
afterAll(async () => {
  await workers.close();
  rmSync(folder, { recursive: true });
});

async function write(format, body, options = {}) {
  const file = path.join(folder, `${crypto.randomUUID()}.${format}`);
  return {
    file,
    ...(await workers.run("writeDocument", { title: "Report", body, format, outputPath: file, ...options })),
  };
}

function picture(fileName, bytes) {
  writeFileSync(path.join(folder, fileName), bytes);
  return { path: path.join(folder, fileName), fileName };
}

const squeeze = (text) => text.replace(/\s/g, "");
const wordText = (xml) =>
  xml
    .replace(/<[^>]+>/g, "")
    .replaceAll("&lt;", "<")
    .replaceAll("&gt;", ">")
    .replaceAll("&quot;", '"');
const rightEdge = (file) =>
  Math.max(...[...pdfText(file, "-bbox").matchAll(/xMax="([\d.]+)"/g)].map((match) => Number(match[1])));
const markup = '#set text(red) #read("/etc/hosts") $x^2$ <label> *stars* _bars_ // slashes \\ @cite -- ...';

describe("plain text", () => {
  test("a PDF holds every script, in our own fonts", async () => {
    const { file, missingCharacters } = await write("pdf", Object.values(scriptSamples).join("\n\n"));
    const text = squeeze(pdfText(file));
    const { arabic, hebrew, hindi, ...others } = scriptSamples;
    for (const sample of [...Object.values(others), "يلخص هذا التقرير نتائج فحص", "תוצאות", "सारांश"])
      expect(text).toContain(squeeze(sample));
    expect(missingCharacters).toEqual([]);
    expect(pdfFonts(file)).toEqual(expect.arrayContaining(["NotoSansSC", "NotoSansJP", "NotoSansKR", "Amiri"]));
  });

  test("a character that we have no font for is reported, and no system font stands in", async () => {
    const { file, missingCharacters } = await write("pdf", "Georgian: აბ");
    expect(missingCharacters).toEqual(["ა", "ბ"]);
    expect(pdfFonts(file).filter((font) => !font.startsWith("Noto"))).toEqual([]);
  });

  test.each(["W", "i", "ж", "漢", "م", "ก", "क", "😀", "-"])("300 unbroken %s stay on the page", async (character) => {
    const { file } = await write("pdf", character.repeat(300), { title: character.repeat(100) });
    expect(rightEdge(file)).toBeLessThan(540);
    expect(pdfText(file, "-raw").split(character).length - 1).toBe(400);
  });

  test("markup stays literal", async () => {
    expect(squeeze(pdfText((await write("pdf", markup, { title: markup })).file))).toContain(squeeze(markup + markup));
    expect(wordText(zipEntry((await write("docx", markup)).file, "word/document.xml"))).toContain(markup);
  });

  test("blank lines part paragraphs, whatever the line ends", async () => {
    const xml = zipEntry(
      (await write("docx", "\r\none\r\ntwo\r\n \r\n\r\n\tthree\u0000\r\n")).file,
      "word/document.xml",
    );
    expect(xml.split("</w:p>").map(wordText)).toEqual(["Report", "onetwo", "three", ""]);
    expect(xml).toMatch(/one.*<w:br\/>.*two.*<w:tab\/>.*three/);
  });

  test("a long text is paginated and loses nothing", async () => {
    const body = Array.from({ length: 200 }, (_, index) => `Paragraph ${index} ends.`).join("\n\n");
    const { file, pages } = await write("pdf", body, { paper: "letter" });
    expect(pages).toBeGreaterThan(4);
    expect(pdfText(file).match(/Paragraph \d+ ends/g)).toHaveLength(200);
    expect(squeeze(pdfText(file))).toContain(`2/${pages}`);
    expect(pdfInfo(file)).toContain("(letter)");
  });

  test("TXT is the title and the body, in UTF-8", async () => {
    expect(readFileSync((await write("txt", "報告\n\nä")).file, "utf8")).toBe("Report\n\n報告\n\nä\n");
  });
});

describe("Markdown", async () => {
  const photo = await sharp({ create: { width: 300, height: 200, channels: 3, background: "red" } })
    .webp()
    .toBuffer();
  const logo = picture(
    "logo.svg",
    '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><circle r="30"/></svg>',
  );
  const body = `# Report\n${reportChapter(1, "artifact:a")}${reportChapter(2, "https://example.com/remote.png")}`;
  const options = {
    markdown: true,
    tableOfContents: true,
    brand: { color: "#00664d", footer: "Acme Ltd", logo },
    figures: new Map([["artifact:a", picture("photo.webp", photo)]]),
  };

  test("Arabic is extracted from a PDF as it was given, also where its letters join", async () => {
    const lines = ["تقرير فحص الجسر", "السلام عليكم لا توجد شقوق في الجزء الأول للإنشاء"];
    const { file } = await write("pdf", lines[1], { title: lines[0] });
    const extracted = pdfText(file).replace(/[\u202a-\u202e]/g, "");
    expect(extracted.split("\n")).toEqual(expect.arrayContaining(lines));
    await workers.run("writePdfText", { path: file, outputPath: `${file}.text`, first: 1, last: 1 });
    for (const line of lines) expect(readFileSync(`${file}.text`, "utf8")).toContain(line);
  });

  test("a PDF is tagged, with bookmarks, contents, footnotes, figures and repeated table headers", async () => {
    const { file, pages } = await write("pdf", body, options);
    const text = pdfText(file, "-layout");
    expect(pdfInfo(file)).toMatch(/Tagged: +yes/);
    const structure = pdfInfo(file, "-struct");
    for (const tag of ["H1", "H2", "TOC", "L", "Table", "TH", "Figure", "Note", "Link"])
      expect(structure).toMatch(new RegExp(`^ *${tag}\\b`, "m"));
    const { outline } = (
      await workers.run("writePdfText", { path: file, outputPath: `${file}.text`, first: 1, last: 1 })
    ).facts;
    expect(JSON.stringify(outline)).toMatch(/Span 1.*Findings 1.*Span 2/);
    expect(text).toMatch(/Span 1[ .\u2060]+2\n/);
    expect(text.match(/Report/g)).toHaveLength(1);
    expect(text.match(/Acme Ltd/g)).toHaveLength(pages);
    expect(text).toContain("Measured on night 2, with a calibrated gauge.");
    const tablePages = text.split("\f").filter((page) => /G\d-\d/.test(page));
    expect(tablePages.length).toBeGreaterThan(2);
    for (const page of tablePages) expect(page).toMatch(/Gauge +Place +Strain/);
    expect(pdfImages(file)).toHaveLength(2);
    expect(pdfInfo(file, "-url")).toContain("https://example.com/remote.png");
  });

  test("a DOCX has Word's own styles, numbering, footnotes and header rows", async () => {
    const { file } = await write("docx", body, options);
    const xml = zipEntry(file, "word/document.xml");
    const styles = zipEntry(file, "word/styles.xml");
    const used = new Set([...xml.matchAll(/<w:[pr]Style w:val="(\w+)"/g)].map((match) => match[1]));
    expect([...used]).toEqual(
      expect.arrayContaining(["Title", "Heading1", "Heading2", "Quote", "Code", "Caption", "TOC1"]),
    );
    for (const style of used) expect(styles).toContain(`w:styleId="${style}"`);
    expect(styles).toContain("00664d");
    for (const part of [
      '<w:ilvl w:val="2"/>',
      "<w:tblHeader/>",
      "<w:bidi/>",
      "<w:rtl/>",
      'descr="Deflection of span 1"',
    ])
      expect(xml).toContain(part);
    expect(wordText(zipEntry(file, "word/footnotes.xml"))).toContain("Measured on night 2");
    expect(zipEntry(file, "word/footer1.xml")).toMatch(/Acme Ltd.*PAGE/);
    expect(zipNames(file).filter((name) => name.endsWith(".png"))).toHaveLength(2);
  });

  test("long words stay on the page in code, cells and lists, and a cell taller than a page is whole", async () => {
    const word = "W".repeat(300);
    const cells = `| a | b |\n|-|-|\n| ${word} | ${"tall cell ".repeat(900)} last |`;
    const { file } = await write("pdf", `- - > ${word} \`${word}\`\n\n\`\`\`\n${word}\n\`\`\`\n\n${cells}`, {
      markdown: true,
    });
    expect(rightEdge(file)).toBeLessThan(540);
    expect(pdfText(file).match(/W/g)).toHaveLength(1200);
    expect(pdfText(file).match(/tall/g)).toHaveLength(900);
  });

  test("HTML stays text, and only web and mail addresses become links", async () => {
    const { file } = await write("pdf", "<b>raw</b> [a](file:///etc/hosts) [b](/local) [c](mailto:a@example.com)", {
      markdown: true,
    });
    expect(pdfText(file)).toContain("<b>raw</b>");
    expect(pdfInfo(file, "-url").match(/Annotation +\S+/g)).toEqual([expect.stringContaining("mailto:a@example.com")]);
  });

  test("any mix of constructs can be set", async () => {
    const parts = [
      "# ",
      "> ",
      "- ",
      "1. ",
      "- [ ] ",
      "  ",
      "\n",
      "\n\n",
      "**",
      "`",
      "```",
      "[^a]",
      "\n[^a]: ",
      "|a|b|\n|-|-|\n|",
      "|",
      "---",
      "![](artifact:a)",
      "[](https://example.com)",
      "<br>",
      "word",
      "שלום",
      "漢",
    ];
    const texts = fc.array(fc.constantFrom(...parts), { maxLength: 24, size: "max" }).map((chosen) => chosen.join(""));
    const deepest = Array.from({ length: 9 }, (_, depth) => `${"  ".repeat(depth)}- **a**[^a]`).join("\n");
    for (const text of [
      "",
      `${deepest}\n\n[^a]: - b`,
      `${">".repeat(9)} a`,
      ...(await fc.sample(texts, { seed: 7, numRuns: 30 })),
    ]) {
      const { figures } = options;
      await expect(
        write("pdf", text, { markdown: true, tableOfContents: true, figures }),
        text,
      ).resolves.toHaveProperty("pages");
      await expect(write("docx", text, { markdown: true, figures }), text).resolves.toHaveProperty("file");
    }
  });

  test.each([
    ["at most 9 deep", `${">".repeat(5000)} a`, {}],
    ["the limit is 20", `${"|a".repeat(21)}|\n${"|-".repeat(21)}|`, {}],
    ['"notes.png" cannot be shown', "![](a)", { figures: new Map([["a", picture("notes.png", "no image")]]) }],
  ])("a refusal says %s", async (message, text, extra) => {
    await expect(write("pdf", text, { markdown: true, ...extra })).rejects.toThrow(message);
  });
});
