import { index, json, pgTable, primaryKey, uuid } from "drizzle-orm/pg-core";
import { bytes, createdAt, id, moment } from "../columns";
import { blobs } from "./blobs";
import { userId } from "./users";

export type UploadLabels = {
  filename: string;
  filetype?: string;
  conversationId?: string;
  projectId?: string;
  derivedFrom?: string;
  replaces?: string;
};

/** A resumable upload. It outlives its completion, so that a client that missed the last reply learns the artifact. */
export const uploads = pgTable(
  "uploads",
  {
    id: id(),
    ownerId: userId(),
    labels: json().$type<UploadLabels>().notNull(),
    sizeBytes: bytes().notNull(),
    receivedBytes: bytes().notNull().default(0),
    /** The quota set aside for it, until it is an artifact. */
    reservedBytes: bytes().notNull(),
    /** A process is joining its parts until then. */
    leaseExpiresAt: moment(),
    artifactId: uuid(),
    expiresAt: moment().notNull(),
    createdAt: createdAt(),
  },
  (table) => [index().on(table.ownerId)],
);
export type UploadRow = typeof uploads.$inferSelect;

export const uploadParts = pgTable(
  "upload_parts",
  {
    uploadId: uuid()
      .notNull()
      .references(() => uploads.id, { onDelete: "cascade" }),
    offset: bytes().notNull(),
    blobId: uuid()
      .notNull()
      .references(() => blobs.id),
  },
  (table) => [primaryKey({ columns: [table.uploadId, table.offset] }), index().on(table.blobId)],
);
