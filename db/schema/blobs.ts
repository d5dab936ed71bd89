import { sql } from "drizzle-orm";
import { boolean, index, pgTable, text, uuid } from "drizzle-orm/pg-core";
import type { StorageProvider } from "@/lib/storage/artifact-storage";
import { bytes, createdAt, id, moment } from "../columns";
import { users } from "./users";

export const blobs = pgTable(
  "blobs",
  {
    id: id(),
    /** Whose quota it counts against. Null for renditions and parts of uploads, which are never shared between rows. */
    ownerId: uuid().references(() => users.id, { onDelete: "set null" }),
    provider: text().$type<StorageProvider>().notNull(),
    key: text().notNull().unique(),
    state: text().$type<"pending" | "ready" | "deleting" | "quarantined">().notNull(),
    sha256: text(),
    /** While pending, the quota reserved for it. */
    sizeBytes: bytes().notNull(),
    /** While pending, when it counts as abandoned. While deleting, the earliest moment for its bytes to go. */
    leaseExpiresAt: moment(),
    /** `storage verify` found its bytes missing or corrupt. */
    damaged: boolean().notNull().default(false),
    createdAt: createdAt(),
  },
  (table) => [index().on(table.ownerId, table.sha256), index().on(table.state).where(sql`${table.state} <> 'ready'`)],
);
export type BlobRow = typeof blobs.$inferSelect;
