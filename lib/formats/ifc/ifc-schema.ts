import { IFC2X3, IFC4, IFC4X3, SchemaNames } from "web-ifc";
import { AppError } from "@/lib/errors";

/** For each kind of product, by its name in upper case: its name, then its supertypes up to IfcProduct. */
export type ProductTypes = Map<string, string[]>;

const namespaces = { IFC2X3, IFC4, IFC4X3 };

export function productTypesOf(schema: string): ProductTypes {
  const [family] = SchemaNames.find((aliases) => aliases?.includes(schema)) ?? [];
  const own = Object.entries(namespaces).find(([name]) => name === family)?.[1];
  if (!own) {
    throw new AppError(
      "unreadable_file",
      `This STEP file uses the schema "${schema.slice(0, 60)}". Export it as IFC2X3, IFC4 or IFC4X3.`,
    );
  }

  // Exporters borrow types from other versions, so the file's own version only has the last word.
  const types: ProductTypes = new Map();
  for (const namespace of [...Object.values(namespaces), own]) {
    const names = new Map<unknown, string>(Object.entries(namespace).map(([name, type]) => [type, name]));
    for (const [type, name] of names) {
      const lineage: string[] = [];
      for (let step = type; names.has(step); step = Object.getPrototypeOf(step)) lineage.push(names.get(step) ?? "");
      if (lineage.includes("IfcProduct")) types.set(name.toUpperCase(), lineage.slice(0, lineage.indexOf("IfcObject")));
    }
  }
  return types;
}
