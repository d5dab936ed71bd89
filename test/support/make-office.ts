import { buffer } from "node:stream/consumers";
import { ZipFile } from "yazl";

const RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/** A ZIP of `{ name: content }`. A name that ends in a slash is a folder. */
export function makeZip(files, options = {}) {
  const zip = new ZipFile();
  for (const [name, content] of Object.entries(files)) {
    if (name.endsWith("/")) zip.addEmptyDirectory(name);
    else zip.addBuffer(Buffer.from(content), name, options);
  }
  zip.end();
  return buffer(zip.outputStream);
}

const relationships = (targets) =>
  `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${targets
    .map(([type, target], at) => {
      const mode = type === "hyperlink" ? ' TargetMode="External"' : "";
      return `<Relationship Id="r${at}" Type="${RELATIONSHIPS}/${type}" Target="${target}"${mode}/>`;
    })
    .join("")}</Relationships>`;

/** The parts of a workbook. `sheets` has each one's rows in XML. Style 1 is a date, 2 a time, 3 a custom date. */
export function workbookParts(sheets, { strings = [], date1904 = false } = {}) {
  const names = Object.keys(sheets);
  const list = names.map((name, at) => `<sheet name="${name}" r:id="r${at}"/>`).join("");
  return {
    "_rels/.rels": relationships([["officeDocument", "xl/workbook.xml"]]),
    "xl/workbook.xml": `<workbook xmlns:r="${RELATIONSHIPS}"><workbookPr date1904="${date1904}"/><sheets>${list}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": relationships([
      ...names.map((_, at) => ["worksheet", `sheet${at}.xml`]),
      ["sharedStrings", "/xl/strings.xml"],
      ["styles", "styles.xml"],
    ]),
    "xl/strings.xml": `<sst>${strings.map((string) => `<si>${string}</si>`).join("")}</sst>`,
    "xl/styles.xml": `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="d\\.m\\.yyyy"/><numFmt numFmtId="165" formatCode="0.0 &quot;days&quot;"/></numFmts><cellXfs>${[0, 14, 21, 164, 165].map((id) => `<xf numFmtId="${id}"/>`).join("")}</cellXfs></styleSheet>`,
    ...Object.fromEntries(
      names.map((name, at) => [`xl/sheet${at}.xml`, `<worksheet><sheetData>${sheets[name]}</sheetData></worksheet>`]),
    ),
  };
}

const cellXml = (cell) => {
  if (cell === null) return "<c/>";
  return typeof cell === "number" ? `<c><v>${cell}</v></c>` : `<c t="inlineStr"><is><t>${cell}</t></is></c>`;
};
export const rowsXml = (rows) => rows.map((row) => `<row>${row.map(cellXml).join("")}</row>`).join("");

/** The parts of a Word document with this XML as its body. */
export const documentParts = (body, links = []) => ({
  "_rels/.rels": relationships([["officeDocument", "word/document.xml"]]),
  "word/_rels/document.xml.rels": relationships(links.map((target) => ["hyperlink", target])),
  "word/document.xml": `<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:r="${RELATIONSHIPS}"><w:body>${body}<w:sectPr><w:pgSz w:w="11906" w:h="16838"/></w:sectPr></w:body></w:document>`,
});

export const paragraph = (text) => `<w:p><w:r><w:t>${text}</w:t></w:r></w:p>`;
