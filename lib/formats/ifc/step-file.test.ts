import { expect, test } from "vitest";
import { makeIfc, wrapIfc } from "@/test/support/make-ifc";
import { parseStepFile } from "./step-file";

const parse = (text) => parseStepFile(Buffer.from(text));
const attributesOf = (source) => parse(wrapIfc([`#50=X(${source});`])).entity(50).attributes;

test.each([
  ["$,*", [null, null]],
  ["1,-2.5,1.E-3,+4.", [1, -2.5, 0.001, 4]],
  [".T.,.F.,.U.,.notdefined.", [true, false, "UNKNOWN", "NOTDEFINED"]],
  ["#7,(#8,(1)),()", [{ ref: 7 }, [{ ref: 8 }, [1]], []]],
  ["IfcLabel ( 'a' )", [{ type: "IFCLABEL", value: "a" }]],
  ["1 /* ');( */ ,\r\n 2", [1, 2]],
  ['"0FF",-1.#IND,3', ["0FF", null, 3]],
])("reads the attributes %s", (source, expected) => {
  expect(attributesOf(source)).toEqual(expected);
});

test.each([
  ["it''s; (/* here", "it's; (/* here"],
  ["C:\\\\S\\\\", "C:\\S\\"],
  ["C:\\plans\\", "C:\\plans\\"],
  ["H\\X\\F6he", "Höhe"],
  ["H\\S\\vhe", "Höhe"],
  ["\\S\\' 12", "§ 12"],
  ["\\PE\\\\S\\4", "Д"],
  ["\\X2\\0414043E\r\n043C\\X0\\", "Дом"],
  ["\\X2\\D83CDFE0\\X0\\ \\X4\\0001F3E0\\X0\\", "🏠 🏠"],
  ["壁 ü", "壁 ü"],
])("decodes the string '%s'", (source, expected) => {
  expect(attributesOf(`'${source}'`)).toEqual([expected]);
});

test("a byte order mark, CRLF, lower case and a leading comment change nothing", () => {
  const clean = makeIfc();
  const saved = `\uFEFF/* exported */\r\n${clean.replaceAll("\n", "\r\n").replaceAll("=IFCWALL(", " = IfcWall (")}`;
  expect([...parse(saved).all("IFCWALL")]).toEqual([...parse(clean).all("IFCWALL")]);
  expect([...parse(saved).all("IFCWALL")]).toHaveLength(6);
});

test("a file that is cut off anywhere says so", () => {
  const whole = makeIfc({ storeys: 1, walls: 1 });
  for (let length = "ISO-10303-21".length; length < whole.length - 2; length++) {
    expect(() => parse(whole.slice(0, length)), `at ${length}`).toThrow("cut off");
  }
});

test.each([
  ["an empty file", "", "is empty"],
  ["an archive", "PK\x03\x04", "ZIP archive"],
  ["ifcXML", '<?xml version="1.0"?><ifcXML/>', "ifcXML"],
  ["another format", "%PDF-1.7", "not an IFC file"],
  ["unmatched brackets", wrapIfc(["#50=X((1);"]), "line 17: its brackets do not match"],
  ["endless nesting", wrapIfc([`#50=X${"(".repeat(1e6)}${")".repeat(1e6)};`]), "nested more than 32"],
  ["an absurd entity number", wrapIfc(["#99999999999=X();"]), "entity numbers"],
])("refuses %s", (_name, text, message) => {
  expect(() => parse(text)).toThrow(message);
});
