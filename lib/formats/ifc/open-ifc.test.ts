import { buffer } from "node:stream/consumers";
import { expect, test } from "vitest";
import { ZipFile } from "yazl";
import { makeIfc } from "@/test/support/make-ifc";
import { scratchFiles } from "@/test/support/scratch-files";
import { openIfc } from "./open-ifc";

const scratch = scratchFiles();

async function zipOf(files) {
  const zip = new ZipFile();
  for (const [name, text] of Object.entries(files)) zip.addBuffer(Buffer.from(text), name);
  zip.end();
  return scratch(await buffer(zip.outputStream));
}

test("a zipped model opens, whatever lies beside it", async () => {
  const path = await zipOf({ "__MACOSX/._a.ifc": "", "brick.png": "", "export/A.IFC": makeIfc() });
  expect((await openIfc(path)).step.idsByType.get("IFCWALL")).toHaveLength(6);
});

test.each([
  ["no model", { "a.txt": "" }, "holds no IFC files"],
  ["two models", { "a.ifc": makeIfc(), "b.ifc": makeIfc() }, "holds 2 IFC files"],
  ["ifcXML", { "a.ifcxml": '<?xml version="1.0"?>' }, "ifcXML"],
  ["a model that unpacks out of all proportion", { "a.ifc": " ".repeat(2 ** 25) }, "would unpack"],
])("refuses an archive with %s", async (_, files, message) => {
  await expect(openIfc(await zipOf(files))).rejects.toThrow(message);
});
