import { execFileSync } from "node:child_process";

const run = (program, ...args) => execFileSync(program, args, { encoding: "utf8", maxBuffer: 2 ** 28 });

/** Poppler's reading of a PDF, without the direction marks that it adds. */
export const pdfText = (file, ...options) => run("pdftotext", ...options, file, "-").replace(/[\u202a-\u202e]/g, "");
export const pdfInfo = (file, ...options) => run("pdfinfo", ...options, file);
export const pdfFonts = (file) =>
  [...run("pdffonts", file).matchAll(/^[A-Z]{6}\+([A-Za-z0-9]+)/gm)].map((match) => match[1]);
export const pdfImages = (file) =>
  run("pdfimages", "-list", file)
    .split("\n")
    .filter((line) => /^ *\d+ +\d+ image /.test(line));
export const zipEntry = (file, name) => run("unzip", "-p", file, name);
export const zipNames = (file) => run("unzip", "-Z1", file).trim().split("\n");

export const scriptSamples = {
  latin: "Příliš žluťoučký kůň, Łódź, İstanbul, Việt Nam, façade",
  cyrillic: "Съешь ещё этих мягких булок, ґанок і їжак",
  greek: "Ξεσκεπάζω την ψυχοφθόρα βδελυγμία",
  chinese: "本报告总结了桥梁的检测结果。繁體中文也可以。",
  japanese: "この報告書は橋の点検結果をまとめたものです。",
  korean: "이 보고서는 교량 점검 결과를 요약합니다.",
  arabic: "يلخص هذا التقرير نتائج فحص الجسر في عام 2026.",
  hebrew: "דוח זה מסכם את תוצאות בדיקת הגשר (Bridge 7) השנה.",
  hindi: "यह रिपोर्ट पुल के निरीक्षण के परिणामों का सारांश है।",
  thai: "รายงานนี้สรุปผลการตรวจสอบสะพานที่ผ่านมา",
};

const prose =
  "The deck was surveyed at night, when traffic was light and the steel had cooled. Readings from the strain gauges agree with the model to within four percent, and the bearings move freely. ";

/** One chapter with every construct; `figure` is an image's address. */
export const reportChapter = (number, figure) => `
## Span ${number}

${prose.repeat(3)}It is **safe**, *stable*, ***sound***, ~~closed~~ open, and logged as \`span_${number}.csv\` at [the depot](https://example.com/spans/${number}).[^n${number}]

[^n${number}]: Measured on night ${number}, with a **calibrated** gauge.

### Findings ${number}

1. Bearings
   - North side: free
   - South side: stiff
     1. Clean
     2. Grease
2. Joints, which ${prose}

- [x] Survey the deck
- [ ] Repaint the rail ✅ → σ ≤ 250 MPa

> ${prose}
>
> ${scriptSamples.greek}

\`\`\`python
def stress(force, area):
\t# #let x = $a < b$
\treturn force / area
\`\`\`

${figure ? `![Deflection of span ${number}](${figure})` : ""}

| Gauge | Place | Strain | Remark |
| --- | :-: | --: | --- |
${Array.from({ length: 36 }, (_, row) => `| G${number}-${row + 1} | Girder ${(row % 4) + 1} | ${(row * 37.5).toFixed(1)} | ${row % 9 === 0 ? "Read twice, because the first reading drifted while a lorry stood on the span" : "Steady"} |`).join("\n")}

### Summaries ${number}

${Object.values(scriptSamples).join("\n\n")}

- ${scriptSamples.arabic}
- ${scriptSamples.hebrew}

---

${prose.repeat(2)}
`;
