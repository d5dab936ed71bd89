import { bigint, customType, index, integer, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import { moment } from "../columns";
import { artifactId } from "./artifacts";

/** In the order of its bytes, so that the words with one beginning lie together whatever the database's locale. */
const byteOrderedText = customType<{ data: string }>({ dataType: () => 'text collate "C"' });
const bits = customType<{ data: string }>({ dataType: () => "varbit" });
const bytea = customType<{ data: Buffer }>({ dataType: () => "bytea" });

/** How far a file has been read for search. Deleting its row deletes all that the index holds of it. */
export const indexedFiles = pgTable("indexed_files", {
  artifactId: artifactId().primaryKey(),
  /** The format and encoding that it was read in. Null while any of it waits to be read. */
  readAs: text(),
  /** Why some or all of it cannot be searched. */
  gap: text(),
  passageCount: integer().notNull().default(0),
  /** The model that made its vectors, and how many passages, from the first, have one or are to get one. */
  embeddedWith: text(),
  embeddedCount: integer().notNull().default(0),
  embeddableCount: integer().notNull().default(0),
  embeddingTriedAt: moment(),
});
export type IndexedFile = typeof indexedFiles.$inferSelect;

const indexedFileId = () =>
  uuid()
    .notNull()
    .references(() => indexedFiles.artifactId, { onDelete: "cascade" });

export const passages = pgTable(
  "passages",
  { artifactId: indexedFileId(), number: integer().notNull(), page: integer(), text: text().notNull() },
  (table) => [primaryKey({ columns: [table.artifactId, table.number] })],
);

/**
 * Which passages hold a term. Unlike GIN, a B-tree can be read in part and newest file first, so a common word costs
 * no more than a rare one.
 */
export const postings = pgTable(
  "postings",
  {
    term: byteOrderedText().notNull(),
    artifactId: indexedFileId(),
    artifactPosition: bigint({ mode: "number" }).notNull(),
    /** A long file is indexed a stretch at a time. This is the number of the stretch's first passage. */
    stretch: integer().notNull(),
    numbers: integer().array().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.term, table.artifactPosition, table.stretch] }),
    index().on(table.artifactId),
  ],
);

export const passageVectors = pgTable(
  "passage_vectors",
  {
    artifactId: indexedFileId(),
    number: integer().notNull(),
    /** A bit a dimension, which PostgreSQL can compare with no extension. */
    signs: bits().notNull(),
    /** A signed byte a dimension. */
    vector: bytea().notNull(),
  },
  (table) => [primaryKey({ columns: [table.artifactId, table.number] })],
);
