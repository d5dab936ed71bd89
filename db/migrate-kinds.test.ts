import { globSync, readFileSync } from "node:fs";
import { expect, it, onTestFinished } from "vitest";
import { createTestDatabase } from "@/test/support/test-postgres";
import { connectDatabase } from "./database";
import { migrationsFolder } from "./migrate-database";

it("gives grids, CAD files and zipped models that were stored earlier their kinds", async () => {
  const { client } = connectDatabase(await createTestDatabase());
  onTestFinished(() => client.end());
  const files = [
    ["a.vti", "unknown", "{}", "visualization"],
    ["b.VTR", "file", '{"note":"\\u0000"}', "visualization"],
    ["c.vts", "unknown", '{"type":"mesh"}', "visualization"],
    ["d.stp", "unknown", "{}", "visualization"],
    ["e.ifczip", "file", "{}", "ifc"],
    ["f.vts", "file", '{"type":"File"}', "file"],
    ["g.vti", "data", "{}", "data"],
    ["h.vti.bak", "unknown", "{}", "unknown"],
  ];
  await client`create schema earlier`;
  await client`create table earlier.artifacts (file_name text, kind text, metadata json)`;
  const kinds = await client.begin(async (sql) => {
    await sql`set local search_path to earlier`;
    for (const [name, kind, metadata] of files)
      await sql`insert into artifacts values (${name}, ${kind}, ${metadata}::text::json)`;
    await sql.unsafe(readFileSync(globSync(`${migrationsFolder}/*_kinds_of_grids_*.sql`)[0], "utf8"));
    return sql`select kind from artifacts order by file_name`;
  });
  expect(kinds.map(({ kind }) => kind)).toEqual(files.map((file) => file[3]));
});
