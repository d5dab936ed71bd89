import { AppError } from "@/lib/errors";
import { StepScanner, type StepValue } from "./step-scanner";

const MAX_ENTITIES = 16_000_000;
const MAX_ENTITY_ID = 2 ** 31 - 1;

/** `type` is in upper case. Attributes are in the order of the schema. */
export type StepEntity = { id: number; type: string; attributes: StepValue[] };

/** A checked STEP file, whose entities are parsed when they are asked for. */
export type StepFile = {
  header: Map<string, StepValue[]>;
  idsByType: Map<string, number[]>;
  typeOf(id: number): string | undefined;
  entity(id: number): StepEntity | undefined;
  all(...types: string[]): Iterable<StepEntity>;
  /** The entities that a reference, or a list of references, names. Dangling ones are left out. */
  follow(value: StepValue | undefined): StepEntity[];
  /** Changes the bytes of an entity to `source`, which is no longer than it was. `idsByType` is not updated. */
  overwrite(id: number, source: string): void;
};

/**
 * web-ifc can read entities too, but it drops every `*`, which shifts the attributes after it, and it takes a cut-off
 * file for a whole one.
 */
export function parseStepFile(bytes: Buffer, encoding?: string): StepFile {
  const scanner = new StepScanner(bytes, encoding);
  scanner.position = bytes.toString("utf8", 0, 3) === "\uFEFF" ? 3 : 0;
  if (scanner.word() !== "ISO-10303-21") throw new AppError("unreadable_file", describeOtherFormat(bytes));
  scanner.expect(";");
  const { header, idsByType, offsets } = indexStatements(scanner);

  function typeOf(id: number) {
    const offset = offsets.get(id);
    if (offset === undefined) return undefined;
    scanner.position = offset;
    return scanner.word();
  }
  function entity(id: number) {
    const type = typeOf(id);
    return type ? { id, type, attributes: scanner.list() } : undefined;
  }

  return {
    header,
    idsByType,
    typeOf,
    entity,
    *all(...types) {
      for (const id of types.flatMap((type) => idsByType.get(type) ?? [])) {
        const found = entity(id);
        if (found) yield found;
      }
    },
    follow: (value) => referencesIn(value).flatMap((id) => entity(id) ?? []),
    overwrite(id, source) {
      const start = offsets.get(id) ?? bytes.length;
      scanner.position = start;
      scanner.skipStatement();
      bytes.write(source.padEnd(scanner.position - 1 - start), start, "latin1");
    },
  };
}

export function referencesIn(value: StepValue | undefined): number[] {
  if (typeof value !== "object" || value === null) return [];
  if (Array.isArray(value)) return value.flatMap(referencesIn);
  return "ref" in value ? [value.ref] : referencesIn(value.value);
}

export const stringOrNull = (value: StepValue | undefined) => (typeof value === "string" ? value : null);

export function numberOf(value: StepValue | undefined): number | null {
  if (typeof value === "object" && value !== null && "value" in value) return numberOf(value.value);
  return typeof value === "number" ? value : null;
}

function indexStatements(scanner: StepScanner) {
  const header = new Map<string, StepValue[]>();
  const idsByType = new Map<string, number[]>();
  const offsets = new Map<number, number>();

  for (;;) {
    if (scanner.take("#")) {
      const id = scanner.id();
      if (id < 0 || id > MAX_ENTITY_ID) scanner.fail(`entity numbers must be between 0 and ${MAX_ENTITY_ID}`);
      if (offsets.size >= MAX_ENTITIES) {
        throw new AppError("limit_exceeded", `This IFC file has over ${MAX_ENTITIES} entities. Export it in parts.`);
      }
      scanner.expect("=");
      // Where a number is used twice, the first entity keeps it.
      if (!offsets.has(id)) {
        offsets.set(id, scanner.position);
        const type = scanner.word();
        const ids = idsByType.get(type) ?? [];
        if (ids.push(id) === 1) idsByType.set(type, ids);
      }
      scanner.skipStatement();
      continue;
    }

    const keyword = scanner.word();
    if (keyword === "END-ISO-10303-21") return { header, idsByType, offsets };
    const start = scanner.position;
    scanner.skipStatement();
    if (keyword === "FILE_SCHEMA" || keyword === "FILE_NAME") {
      const end = scanner.position;
      scanner.position = start;
      header.set(keyword, scanner.list());
      scanner.position = end;
    }
  }
}

function describeOtherFormat(bytes: Buffer): string {
  const start = bytes.toString("utf8", 0, 64).trimStart();
  if (bytes.length === 0) return "This file is empty.";
  if (start.startsWith("PK")) return "This is a ZIP archive inside another. Unpack it and upload the IFC file inside.";
  if (start.startsWith("<?xml")) return "This is XML, such as ifcXML. Export the model as a plain .ifc (STEP) file.";
  return "This is not an IFC file: it does not begin with ISO-10303-21. Check that its extension is right.";
}
