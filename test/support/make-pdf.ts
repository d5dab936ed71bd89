import { deflateSync } from "node:zlib";

/**
 * A PDF with an outline entry for each page. A page is its lines of text, or `{ deflated, times }`: a content stream
 * that was deflated that many times. `paddingBytes` are bytes that no reader needs.
 */
export function makePdf(pages, { paddingBytes = 0 } = {}) {
  const pageId = (index) => 5 + index * 3;
  const entryId = (index) => pageId(index) + 2;
  const last = pages.length - 1;
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R /Outlines 4 0 R >>",
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, index) => `${pageId(index)} 0 R`).join(" ")}] >>`,
    "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
    `<< /Type /Outlines /First ${entryId(0)} 0 R /Last ${entryId(last)} 0 R >>`,
    ...pages.flatMap((page, index) => [
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Resources << /Font << /F 3 0 R >> >> /Contents ${pageId(index) + 1} 0 R >>`,
      contentStream(page),
      `<< /Title (Chapter ${index + 1}) /Parent 4 0 R /Dest [${pageId(index)} 0 R /XYZ 0 842 null] ${index < last ? `/Next ${entryId(index + 1)} 0 R` : ""} >>`,
    ]),
    `<< /Length ${paddingBytes} >>\nstream\n${"0".repeat(paddingBytes)}\nendstream`,
  ];

  let file = "%PDF-1.7\n";
  let table = "0000000000 65535 f \n";
  for (const [index, body] of objects.entries()) {
    table += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${index + 1} 0 obj\n${body}\nendobj\n`;
  }
  const size = objects.length + 1;
  file += `xref\n0 ${size}\n${table}trailer\n<< /Size ${size} /Root 1 0 R >>\nstartxref\n${file.length}\n%%EOF\n`;
  return Buffer.from(file, "latin1");
}

function contentStream(page) {
  const { deflated, times } = Array.isArray(page)
    ? {
        deflated: deflateSync(`BT /F 18 Tf 24 TL 60 790 Td ${page.map((line) => `(${line}) '`).join(" ")} ET`),
        times: 1,
      }
    : page;
  const filters = "/FlateDecode ".repeat(times);
  return `<< /Length ${deflated.length} /Filter [${filters}] >>\nstream\n${deflated.toString("latin1")}\nendstream`;
}
