import { AppError } from "@/lib/errors";
import { versions } from "./product-types";

/** For each kind of product, by its name in upper case: its name, then its supertypes up to IfcProduct. */
export type ProductTypes = Map<string, string[]>;

export function productTypesOf(schema: string): ProductTypes {
  const own = versions.find(({ aliases }) => aliases.includes(schema));
  if (!own) {
    throw new AppError(
      "unreadable_file",
      `This STEP file uses the schema "${schema.slice(0, 60)}". Export it as IFC2X3, IFC4 or IFC4X3.`,
    );
  }
  // Exporters borrow types from other versions, so the file's own version only has the last word.
  const lineages = [...versions, own].flatMap((version) => version.lineages);
  return new Map(lineages.map((lineage) => [lineage[0]!.toUpperCase(), lineage]));
}
