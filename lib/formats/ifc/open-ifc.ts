import { readFile, stat } from "node:fs/promises";
import { AppError } from "@/lib/errors";
import { type ProductTypes, productTypesOf } from "./ifc-schema";
import { parseStepFile, type StepFile, textOf } from "./step-file";

const MAX_IFC_BYTES = 2 ** 30;

export type IfcFile = { bytes: Buffer; step: StepFile; schema: string; productTypes: ProductTypes };

export async function openIfc(path: string): Promise<IfcFile> {
  if ((await stat(path)).size > MAX_IFC_BYTES) {
    throw new AppError("limit_exceeded", "This IFC file is larger than the limit of 1 GiB. Export it in parts.");
  }
  const bytes = await readFile(path);
  const step = parseStepFile(bytes);
  const schema = textOf((step.header.get("FILE_SCHEMA") ?? []).flat()[0])?.toUpperCase() ?? "";
  return { bytes, step, schema, productTypes: productTypesOf(schema) };
}
