import { DatabaseSync } from "node:sqlite";
import type { IfcElement, IfcOutlineProduct, IfcProduct, IfcPropertySet } from "@/lib/contract/ifc";
import { AppError } from "@/lib/errors";

export const indexTables = `
  CREATE TABLE products (
    id INTEGER PRIMARY KEY, globalId TEXT, type TEXT, name TEXT,
    parentId INTEGER, containerId INTEGER, storeyId INTEGER, hasBody INTEGER, details TEXT
  );
  CREATE INDEX products_by_global_id ON products (globalId);
  CREATE TABLE sets (id INTEGER PRIMARY KEY, json TEXT);
  CREATE TABLE lineage (type TEXT, supertype TEXT COLLATE NOCASE);
`;

export type ElementFilter = {
  id?: number;
  globalId?: string;
  /** Subtypes match too. */
  type?: string;
  /** A storey's name or GlobalId. */
  storey?: string;
};

const conditions: Record<keyof ElementFilter, string> = {
  id: "product.id = :id",
  globalId: "product.globalId = :globalId",
  type: "product.type IN (SELECT type FROM lineage WHERE supertype = :type)",
  storey: "(storey.name = :storey COLLATE NOCASE OR storey.globalId = :storey)",
};

type ElementRow = IfcProduct & Pick<IfcElement, "container" | "storey"> & { details: string };

/** The products in the index at `indexPath` that match all of `filter`, in the file's order. */
export function* findElements(indexPath: string, filter: ElementFilter): Generator<IfcElement> {
  const given = Object.entries(filter).filter(([, value]) => value !== undefined);
  const where = given.map(([key]) => conditions[key as keyof ElementFilter]).join(" AND ") || "true";
  const database = new DatabaseSync(indexPath, { readOnly: true });
  try {
    const selectSet = database.prepare("SELECT json FROM sets WHERE id = ?");
    const readSets = (ids: number[]): IfcPropertySet[] =>
      ids.flatMap((id) => selectSet.all(id).map(({ json }) => JSON.parse(String(json))));
    const select = database.prepare(`
      SELECT product.id, product.globalId, product.type, product.name, product.parentId, product.details,
        container.name AS container, storey.name AS storey
      FROM products product
      LEFT JOIN products container ON container.id = product.containerId
      LEFT JOIN products storey ON storey.id = product.storeyId
      WHERE ${where} ORDER BY product.id
    `);
    for (const row of select.iterate(Object.fromEntries(given))) {
      const { details, ...product } = row as ElementRow;
      const { sets, typeSets, ...attributes } = JSON.parse(details);
      yield { ...product, ...attributes, sets: readSets(sets), typeSets: readSets(typeSets) };
    }
  } finally {
    database.close();
  }
}

export function readIfcElement({ indexPath, id }: { indexPath: string; id: number }): IfcElement {
  const [element] = findElements(indexPath, { id });
  if (!element) throw new AppError("not_found", `This model has no product #${id}.`);
  return element;
}

/** Every product but openings, which are holes and not things. Rooms go by their number and their name. */
export function listIfcProducts({ indexPath }: { indexPath: string }): IfcOutlineProduct[] {
  const database = new DatabaseSync(indexPath, { readOnly: true });
  try {
    const select = database.prepare(`
      SELECT id, globalId, type, parentId, hasBody,
        type IN (SELECT type FROM lineage WHERE supertype LIKE 'IfcSpatial%Element') AS isSpatial,
        iif(type = 'IfcSpace', concat_ws(' ', name, nullif(details ->> 'longName', name)), name) AS name
      FROM products
      WHERE type NOT IN (SELECT type FROM lineage WHERE supertype = 'IfcFeatureElementSubtraction')
        OR type = 'IfcEarthworksCut'
    `);
    return select
      .all()
      .map((row) => ({ ...(row as IfcProduct), hasBody: row.hasBody === 1, isSpatial: row.isSpatial === 1 }));
  } finally {
    database.close();
  }
}
