import { createReadStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import { readMigrationFiles } from "drizzle-orm/migrator";
import type { TransactionSql } from "postgres";
import { migrationsFolder } from "@/db/migrate-database";
import { AppError } from "@/lib/errors";
import { tableFile } from "./dump-tables";
import type { Manifest } from "./manifest";

/** The migrations that the backup's database had. The later ones run at the next start, as in any upgrade. */
export function migrationsOf({ migration }: Manifest) {
  const known = readMigrationFiles({ migrationsFolder });
  const last = known.findIndex(({ folderMillis }) => folderMillis === migration);
  if (last < 0)
    throw new AppError("conflict", "This backup was written by a newer Vitrine. Upgrade Vitrine to restore it.");
  return known.slice(0, last + 1);
}

/** Drizzle's migrator would commit on its own, and a restore that fails must leave the database empty. */
async function createTables(sql: TransactionSql, manifest: Manifest) {
  await sql`create extension if not exists pg_trgm`;
  await sql`create schema if not exists drizzle`;
  await sql`create table drizzle.__drizzle_migrations (id serial primary key, hash text not null, created_at bigint)`;
  for (const migration of migrationsOf(manifest)) {
    for (const statement of migration.sql) await sql.unsafe(statement);
    await sql`insert into drizzle.__drizzle_migrations (hash, created_at) values (${migration.hash}, ${migration.folderMillis})`;
  }
}

/** Fills an empty database from what `dumpTables` wrote. */
export async function loadTables(sql: TransactionSql, folder: string, manifest: Manifest) {
  await createTables(sql, manifest);
  // Foreign keys are added back afterwards, which checks them all and needs no order among the tables.
  const foreignKeys = await sql`
    select format('alter table %s drop constraint %I', conrelid::regclass, conname) as remove,
      format('alter table %s add constraint %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid)) as add
    from pg_constraint where contype = 'f' and connamespace = 'public'::regnamespace`;
  for (const { remove } of foreignKeys) await sql.unsafe(remove);
  for (const { name, columns } of manifest.tables) {
    const table = await sql`copy ${sql(name)} (${sql(columns)}) from stdin`.writable();
    await pipeline(createReadStream(tableFile(folder, name)), createGunzip(), table).catch((cause) => {
      throw new AppError("invalid_request", `${tableFile(folder, name)} cannot be loaded: ${cause.message}`, { cause });
    });
  }
  for (const { add } of foreignKeys) await sql.unsafe(add);
  for (const { name, value } of manifest.sequences) await sql`select setval(quote_ident(${name}), ${value})`;
}
