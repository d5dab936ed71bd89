// The build runs this file and bundles only its value (scripts/lighten-ifc.ts), so it must export plain data.
import { IFC2X3, IFC4, IFC4X3, SchemaNames } from "web-ifc";

function lineagesOf(namespace: object) {
  const names = new Map<unknown, string>(Object.entries(namespace).map(([name, type]) => [type, name]));
  return [...names.keys()].flatMap((type) => {
    const lineage: string[] = [];
    for (let step = type; names.has(step); step = Object.getPrototypeOf(step)) lineage.push(names.get(step) ?? "");
    return lineage.includes("IfcProduct") ? [lineage.slice(0, lineage.indexOf("IfcObject"))] : [];
  });
}

/** For each IFC version: the names that files give it, and each kind of product with its supertypes up to IfcProduct. */
export const versions = Object.entries({ IFC2X3, IFC4, IFC4X3 }).map(([name, namespace]) => ({
  aliases: SchemaNames.find((aliases) => aliases?.[0] === name) ?? [],
  lineages: lineagesOf(namespace),
}));
