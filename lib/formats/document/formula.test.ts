import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import * as fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { pdfInfo, pdfText, zipEntry } from "@/test/support/documents";
import { writeDocument } from "./write-document";

const folder = mkdtempSync(path.join(tmpdir(), "vitrine-formula-"));
afterAll(() => rmSync(folder, { recursive: true }));

async function write(format, body, math = true) {
  const outputPath = path.join(folder, `${crypto.randomUUID()}.${format}`);
  await writeDocument({ title: "T", body, format, markdown: true, math, outputPath });
  return outputPath;
}

/** Italic letters are read back as plain ones. */
const textOf = async (body, math) => pdfText(await write("pdf", body, math), "-raw").normalize("NFKC");
const xmlOf = async (body) => zipEntry(await write("docx", body), "word/document.xml");
const tex = String.raw;

test.each([
  tex`Then $\frac{\sigma}{2}$.`,
  tex`Then \(\frac{\sigma}{2}\).`,
  tex`\[\frac{\sigma}{2}\]`,
  "Then\n$$\n1\n- \\frac{\\sigma}{2}\n$$",
  "> 1. Then\n>    $$\\frac{\\sigma}{2}$$",
  "```math\n\\frac{\\sigma}{2}\n```",
  "Then[^a]\n\n[^a]: $x$\n\n| $\\frac{\\sigma}{2}$ |\n|-|",
])("%j is a tagged formula in a PDF and an equation in a DOCX", async (body) => {
  const file = await write("pdf", body);
  expect(pdfInfo(file, "-struct")).toMatch(/^ *Formula\b/m);
  expect(pdfText(file).normalize("NFKC")).toMatch(/^[^\\$]*σ[^\\$]*$/);
  expect(await xmlOf(body)).toMatch(/<m:oMath>.*<m:f>.*<m:num>.*σ.*<m:den>.*2/);
});

test("without `math`, and for prices and code, dollars stay as they are", async () => {
  expect(await textOf("$x^2$ and $$y$$", false)).toContain("$x^2$ and $$y$$");
  expect(await textOf("From $5 to $10, or `$x$`")).toContain("From $5 to $10, or $x$");
});

test("TeX that cannot be read is shown as it was written, and text in a formula is never Typst code", async () => {
  expect(await textOf(tex`$\unknown{x}$`)).toContain(tex`\unknown{x}`);
  expect(await textOf(tex`$$\text{\#lorem(5)}$$`)).toContain("#lorem(5)");
});

test("a formula wider than the page is made to fit", async () => {
  const boxes = pdfText(await write("pdf", `$$${"a+".repeat(60)}z$$`), "-bbox");
  expect(Math.max(...[...boxes.matchAll(/xMax="([\d.]+)"/g)].map((match) => Number(match[1])))).toBeLessThan(540);
});

test("any mix of constructs can be set, at any depth", async () => {
  const atoms =
    tex`x 1.5 = \sum \int \sin \text{a} \quad \! | f' {} \\ \mathbb{R} \not\in \big( é 漢 \dots \rule{1em}{1em}`.split(
      " ",
    );
  const wraps = [
    ...tex`\sqrt \hat \widetilde \overrightarrow \underline \underbrace \utilde \boxed \cancel \phantom \mathbf \mathop \pmod \xrightarrow x^ \lim_ \frac1 \binom1 \overset1`
      .split(" ")
      .map((name) => (inner) => `${name}{${inner}}`),
    ...["pmatrix", "cases", "aligned"].map((name) => (inner) => `\\begin{${name}}${inner}&1\\\\2\\end{${name}}`),
    (inner) => `\\left.${inner}\\right|`,
  ];
  const formulas = fc.tuple(
    fc.array(fc.constantFrom(...atoms), { maxLength: 3 }),
    fc.array(fc.constantFrom(...wraps), { maxLength: 4 }),
  );
  const mixed = (await fc.sample(formulas, { seed: 3, numRuns: 300 })).map(([inner, around]) =>
    around.reduce((text, wrap) => wrap(text), inner.join(" ")),
  );
  const nested = (wrap, depth) => Array.from({ length: depth }).reduce(wrap, "x");
  const deep = wraps.flatMap((wrap) => [4, 8, 12, 20].map((depth) => nested((inner) => wrap(inner), depth)));
  const body = [
    ...mixed.map((text) => `$$${text} $$\n\nIn $$${text} $$.`),
    ...deep.map((text) => `${"- ".repeat(9)}$$${text}$$`),
    "The end.",
  ].join("\n\n");
  expect(await textOf(body)).toContain("The end.");
  expect(await xmlOf(body)).toContain("The end.");
});
