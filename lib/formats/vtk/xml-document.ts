import { SaxesParser } from "saxes";
import { checkCount, cutOff, damaged } from "../mesh/limits";

export type XmlElement = {
  name: string;
  attributes: Record<string, string | undefined>;
  children: XmlElement[];
  text: string;
};

/** `appended` begins after the underscore that opens the appended data. */
export type XmlDocument = { root: XmlElement; appended?: { bytes: Buffer; isRaw: boolean } };

const MAX_XML_BYTES = 500_000_000;
const MAX_DEPTH = 32;
const MAX_ELEMENTS = 1_000_000;

export const childOf = (parent: XmlElement | undefined, name: string) =>
  parent?.children.find((child) => child.name === name);

function parse(xml: string): XmlElement {
  const top: XmlElement = { name: "", attributes: {}, children: [], text: "" };
  const open = [top];
  let elements = 0;
  const parser = new SaxesParser({ position: false, xmlns: false });
  parser.on("opentag", ({ name, attributes }) => {
    checkCount(open.length, MAX_DEPTH, "levels of XML");
    checkCount(++elements, MAX_ELEMENTS, "XML elements");
    const element = { name, attributes, children: [], text: "" };
    open.at(-1)!.children.push(element);
    open.push(element);
  });
  parser.on("text", (text) => {
    open.at(-1)!.text += text;
  });
  parser.on("closetag", () => open.pop());
  parser.on("error", (error) => {
    throw damaged("its XML is not well formed", error);
  });
  parser.write(xml).close();
  return top.children[0]!;
}

/** Raw appended data is no XML, so the parser is given only what comes before it. */
export function readXmlDocument(bytes: Buffer): XmlDocument {
  const end = bytes.lastIndexOf("</VTKFile>");
  if (end < 0) throw cutOff("it does not end in </VTKFile>");
  const start = bytes.indexOf("<AppendedData");
  const xmlBytes = checkCount(start < 0 ? end : start, MAX_XML_BYTES, "bytes of XML (appended data does not count)");
  const root = parse(`${bytes.toString("utf8", 0, xmlBytes).trimStart()}</VTKFile>`);
  if (start < 0) return { root };
  const underscore = bytes.indexOf("_", bytes.indexOf(">", start));
  const isRaw = bytes.subarray(start, underscore).includes("raw");
  return { root, appended: { bytes: bytes.subarray(underscore + 1, end), isRaw } };
}
