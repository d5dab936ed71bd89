import type { ArtifactMetadata } from "@/lib/contract/artifact";
import { type FormField, hasFormatIn, type Values, WAY, wayOf } from "./form-fields";

export type Source = { artifactId: string; as: string; table?: string; step?: number };

/** Adds a file under a name that SQL takes without quotes: `Sales 2024.xlsx` becomes `sales_2024`. */
export function withSource(sources: Source[], { id, fileName }: Pick<ArtifactMetadata, "id" | "fileName">): Source[] {
  const words = fileName
    .replace(/(?<=.)\.\w+$/, "")
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? ["data"];
  const base = words
    .join("_")
    .replace(/^\d|^(order|group|table|select|from|all|end|case|default)$/, "t_$&")
    .slice(0, 60);
  let as = base;
  for (let count = 2; sources.some((source) => source.as.toLowerCase() === as); count += 1) as = `${base}_${count}`;
  return [...sources, { artifactId: id, as }];
}

/** The composer's attachments go to the first file field that they fit. A required checkbox starts as "no". */
export function startingValues(fields: FormField[], attached: ArtifactMetadata[] = []): Values {
  const values: Values = {};
  let isPlaced = false;
  for (const { name, control, accepts, children, folded, required, schema, way, start } of fields) {
    const fitting = attached.filter((file) => hasFormatIn(accepts, file));
    if (start !== undefined) values[name] = start;
    if (control === "switch" && required) values[name] = schema.default ?? false;
    if (control === "sources") values[name] = fitting.reduce<Source[]>(withSource, []);
    if (control === "list" && required) {
      const fileField = children.find((child) => child.control === "artifact");
      const files = fileField ? attached.filter((file) => hasFormatIn(fileField.accepts, file)) : [];
      values[name] =
        files.length > 1 ? files.map((file) => startingValues(children, [file])) : [startingValues(children)];
      if (way && files.length > 1) values[WAY] = way;
    }
    if (control.startsWith("artifact") && !isPlaced && name !== "replaces" && fitting.length > 0 && !folded) {
      values[name] = control === "artifacts" ? fitting.map(({ id }) => id) : fitting[0]?.id;
      isPlaced = true;
    }
  }
  return values;
}

/** `given` was typed after the command's name, or is the input of a call that is run again. */
export function valuesAtOpening(fields: FormField[], attached: ArtifactMetadata[], given: Values = {}): Values {
  const hasWay = fields.some(({ way, name }) => way && given[name] !== undefined);
  const starting = startingValues(fields, attached);
  return { ...starting, ...given, [WAY]: hasWay ? wayOf(fields, given) : (starting[WAY] ?? wayOf(fields, {})) };
}
