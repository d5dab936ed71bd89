import { createWriteStream } from "node:fs";
import { mkdir } from "node:fs/promises";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import type { TransactionSql } from "postgres";
import type { Manifest } from "./manifest";

export const tableFile = (folder: string, name: string) => path.join(folder, `${name}.tsv.gz`);

/** Writes each table in PostgreSQL's COPY format. `sql` is inside a repeatable-read transaction. */
export async function dumpTables(sql: TransactionSql, folder: string) {
  await mkdir(folder);
  await sql`set local datestyle = iso`;
  const tables = await sql<Manifest["tables"]>`
    select relname as name, json_agg(attname order by attnum) as columns
    from pg_class join pg_attribute on attrelid = pg_class.oid
    where relnamespace = 'public'::regnamespace and relkind = 'r' and attnum > 0 and not attisdropped and attgenerated = ''
    group by relname order by relname`;
  for (const { name, columns } of tables) {
    const rows = await sql`copy ${sql(name)} (${sql(columns)}) to stdout`.readable();
    await pipeline(rows, createGzip({ level: 3 }), createWriteStream(tableFile(folder, name), { flush: true }));
  }
  const sequences = await sql<Manifest["sequences"]>`
    select sequencename as name, last_value::text as value from pg_sequences
    where schemaname = 'public' and last_value is not null`;
  const [applied] = await sql`select max(created_at) as latest from drizzle.__drizzle_migrations`;
  return { migration: Number(applied?.latest), tables, sequences };
}
