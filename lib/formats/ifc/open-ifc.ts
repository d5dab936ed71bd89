import { open } from "node:fs/promises";
import { AppError } from "@/lib/errors";
import { type ProductTypes, productTypesOf } from "./ifc-schema";
import { parseStepFile, type StepFile, stringOrNull } from "./step-file";

const MAX_IFC_BYTES = 2 ** 30;

export type IfcFile = { bytes: Buffer; step: StepFile; schema: string; productTypes: ProductTypes };

/** An .ifczip holds one model, perhaps beside its textures. */
async function unpack(path: string): Promise<Buffer> {
  const { entryName, refuseBomb, withZip } = await import("../archive/zip-file");
  return withZip(path, "zipped IFC file", async ({ file, entries }) => {
    const models = entries.filter((entry) => /^(?!__MACOSX\/).*\.ifc(xml)?$/i.test(entryName(entry)));
    if (models.length !== 1) {
      const advice =
        models.length > 1 ? "Unpack it and upload each by itself." : "Rename it to .zip to see what it holds.";
      throw new AppError("unreadable_file", `This ZIP archive holds ${models.length || "no"} IFC files. ${advice}`);
    }
    refuseBomb({ file, entries: models }, MAX_IFC_BYTES);
    return Buffer.concat(await (await file.openReadStreamPromise(models[0]!)).toArray());
  });
}

export async function readModelText(path: string): Promise<Buffer> {
  await using file = await open(path);
  if ((await file.stat()).size > MAX_IFC_BYTES) {
    throw new AppError("limit_exceeded", "This IFC file is larger than the limit of 1 GiB. Export it in parts.");
  }
  const { buffer: start } = await file.read(Buffer.alloc(2), 0, 2, 0);
  return start.toString() === "PK" ? await unpack(path) : await file.readFile();
}

export async function openIfc(path: string, encoding?: string): Promise<IfcFile> {
  const bytes = await readModelText(path);
  const step = parseStepFile(bytes, encoding);
  const schema = stringOrNull((step.header.get("FILE_SCHEMA") ?? []).flat()[0])?.toUpperCase() ?? "";
  return { bytes, step, schema, productTypes: productTypesOf(schema) };
}
