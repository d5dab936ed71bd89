import path from "node:path";
import { readMigrationFiles } from "drizzle-orm/migrator";
import { migrate } from "drizzle-orm/postgres-js/migrator";
import { AppError } from "@/lib/errors";
import { packageRoot } from "@/lib/package-root";
import { connectDatabase } from "./database";
import { installation } from "./schema/installation";

export const migrationsFolder = path.join(packageRoot, "db", "migrations");

/** Brings the database up to date. Processes that start together take turns. */
export async function migrateDatabase(url: string) {
  const { client, db } = connectDatabase(url, { maxConnections: 1 });
  try {
    await client`select pg_advisory_lock(hashtext('vitrine-migrations'))`;
    await client`create extension if not exists pg_trgm`;
    await migrate(db, { migrationsFolder });
    const [applied] = await client`select max(created_at) as latest from drizzle.__drizzle_migrations`;
    const known = Math.max(...readMigrationFiles({ migrationsFolder }).map((file) => file.folderMillis));
    if (Number(applied?.latest) > known) {
      throw new AppError("conflict", "This database was written by a newer Vitrine. Upgrade Vitrine to open it.");
    }
    await db.insert(installation).values({}).onConflictDoNothing();
  } finally {
    await client.end();
  }
}
