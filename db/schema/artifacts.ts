import { type SQL, sql } from "drizzle-orm";
import {
  bigserial,
  boolean,
  index,
  integer,
  json,
  jsonb,
  pgTable,
  primaryKey,
  real,
  text,
  unique,
  uuid,
} from "drizzle-orm/pg-core";
import type { ArtifactKind, ArtifactMetadata } from "@/lib/contract/artifact";
import type { Reading } from "@/lib/contract/reading";
import { bytes, createdAt, id, moment } from "../columns";
import { blobs } from "./blobs";
import { conversations } from "./conversations";
import { projects } from "./projects";
import { userId } from "./users";

/** "Résumé" as "Resume", whether its accents are composed or, as macOS names files, not. */
export const withoutAccents = (value: SQL) =>
  sql`normalize(regexp_replace(normalize(${value}, NFKD), '[\\u0300-\\u036f]', '', 'g'), NFC)`;

export const artifacts = pgTable(
  "artifacts",
  {
    id: id(),
    /** The order of creation, which lists and their cursors go by. */
    position: bigserial({ mode: "number" }).notNull(),
    ownerId: userId(),
    projectId: uuid().references(() => projects.id, { onDelete: "set null" }),
    conversationId: uuid().references(() => conversations.id, { onDelete: "set null" }),
    body: text().$type<ArtifactMetadata["body"]>().notNull(),
    blobId: uuid().references(() => blobs.id),
    uri: text(),
    /** What its row in inline_bodies weighs against the quota. */
    inlineBytes: integer().notNull().default(0),
    jsonType: text(),
    fileName: text().notNull(),
    contentType: text().notNull(),
    sizeBytes: bytes().notNull(),
    sha256: text(),
    kind: text().$type<ArtifactKind>().notNull(),
    origin: text().$type<ArtifactMetadata["origin"]>().notNull(),
    description: text(),
    tags: jsonb().$type<string[]>().notNull().default([]),
    metadata: json().$type<Record<string, unknown>>().notNull().default({}),
    /** The charset that came with it, and what a person or the model has chosen since. */
    reading: jsonb().$type<Reading>().notNull().default({}),
    searchLabel: text().generatedAlwaysAs(
      withoutAccents(sql`file_name || ' ' || coalesce(description, '') || ' ' || btrim(tags::text, '[]')`),
    ),
    producerAgentId: text(),
    seriesId: uuid().notNull(),
    version: integer().notNull().default(1),
    derivedFrom: uuid().array().notNull().default(sql`'{}'`),
    pinned: boolean().notNull().default(false),
    /** When its retention period began: at capture, or when it was unpinned. */
    retainedSince: createdAt(),
    expiresAt: moment(),
    /** Someone chose the expiry, so a change of the retention period leaves it. */
    hasCustomExpiry: boolean().notNull().default(false),
    /** In the bin since. */
    deletedAt: moment(),
    /** Its bodies are gone, and the row is a tombstone. */
    purgedAt: moment(),
    createdAt: createdAt(),
  },
  (table) => [
    unique().on(table.seriesId, table.version),
    index().on(table.ownerId, table.position),
    index().on(table.projectId, table.position).where(sql`${table.projectId} is not null`),
    index().on(table.conversationId),
    index().on(table.blobId),
    index().on(table.ownerId, table.inlineBytes).where(sql`${table.inlineBytes} > 0`),
    index().on(table.expiresAt).where(sql`${table.purgedAt} is null`),
    index().on(table.ownerId, table.expiresAt, table.position).where(sql`${table.purgedAt} is null`),
    index().on(table.deletedAt).where(sql`${table.deletedAt} is not null and ${table.purgedAt} is null`),
    index().using("gin", table.searchLabel.op("gin_trgm_ops")),
    index().using("gin", table.derivedFrom),
  ],
);
export type ArtifactRow = typeof artifacts.$inferSelect;

/** A row that goes when its artifact does. */
export const artifactId = () =>
  uuid()
    .notNull()
    .references(() => artifacts.id, { onDelete: "cascade" });

export type InlineBody = { json?: unknown; text?: string };

export const inlineBodies = pgTable("inline_bodies", {
  artifactId: artifactId().primaryKey(),
  content: json().$type<InlineBody>().notNull(),
});

/** Files that a migration has listed to be indexed. The server queues them as it starts. */
export const staleTexts = pgTable("stale_texts", { artifactId: artifactId().primaryKey() });

export const catalogEntries = pgTable(
  "catalog_entries",
  {
    conversationId: uuid()
      .notNull()
      .references(() => conversations.id, { onDelete: "cascade" }),
    artifactId: artifactId(),
    /** The first message of the thread that holds it. */
    messageId: uuid(),
  },
  (table) => [primaryKey({ columns: [table.conversationId, table.artifactId] }), index().on(table.artifactId)],
);

export const renditions = pgTable(
  "renditions",
  {
    artifactId: artifactId(),
    name: text().notNull(),
    /** Null until it is made. */
    blobId: uuid().references(() => blobs.id),
    summary: json().$type<{ value: unknown }>(),
    progress: real().notNull().default(0),
    leaseExpiresAt: moment(),
    /** Use moves it forward. Null for one that stays as long as its file. */
    expiresAt: moment(),
  },
  (table) => [primaryKey({ columns: [table.artifactId, table.name] }), index().on(table.blobId)],
);

export const shares = pgTable(
  "shares",
  { id: id(), artifactId: artifactId(), createdBy: userId(), expiresAt: moment(), createdAt: createdAt() },
  (table) => [index().on(table.artifactId), index().on(table.createdBy)],
);
