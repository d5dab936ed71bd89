import { rm } from "node:fs/promises";
import postgres from "postgres";
import { spawnServer } from "@/test/support/spawn-server";
import { testEnvironment } from "@/test/support/test-environment";
import { createTestDatabase, startTestPostgres } from "@/test/support/test-postgres";
import { median, timed } from "./timing";

// Two servers, one library ten times the other. One person owns every file, so access narrows no query.
const LARGE = Number(process.env.BENCH_FILES ?? 1_000_000);
const SIZES = [LARGE / 10, LARGE];
const MATCHES = 20;
const ROUNDS = 200;
const SECONDS_PER_QUERY = 5;
const words = (
  "bridge tower harbour tunnel station invoice report survey drawing minutes budget schedule contract photo model " +
  "north south east west phase draft final review load stress thermal concrete steel timber glass roof floor wall " +
  "pump valve cable sensor client supplier tender audit safety permit quarter summary section detail plan site crane"
).split(" ");

/** Every file has a blob's row, a name, a description and a tag. One in 20 has a text of 30 words. */
async function fill(sql, size, ownerId) {
  const word = sql`(${words}::text[])[1 + floor(random() * ${words.length})::int]`;
  const indexes = await sql`
    select indexrelid::regclass::text as name, pg_get_indexdef(indexrelid) as definition from pg_index
    where indrelid in ('artifacts'::regclass, 'postings'::regclass, 'blobs'::regclass) and not indisunique`;
  for (const { name } of indexes) await sql.unsafe(`drop index ${name}`);
  await sql`set maintenance_work_mem = '512MB'`;
  // Skips the foreign keys' triggers.
  await sql`set session_replication_role = replica`;
  await sql`select setseed(0.5)`;
  await sql`
    insert into blobs (id, owner_id, provider, key, state, size_bytes, sha256)
    select uuidv7(), ${ownerId}, 'Local', 'bench/' || n, 'ready', 1000, md5(n::text) from generate_series(1, ${size}::int) n`;
  await sql`
    insert into artifacts (id, series_id, blob_id, owner_id, body, content_type, size_bytes, kind, origin,
      file_name, description, tags, expires_at)
    select id, id, id, owner_id, 'bytes', 'application/pdf', size_bytes, 'pdf', 'uploaded',
      concat(${word}, '-', ${word}, '-', floor(random() * 10000), '.pdf'), concat(${word}, ' ', ${word}),
      jsonb_build_array(${word}), now() + interval '10 days' + random() * interval '20 days'
    from blobs`;
  await sql`
    insert into indexed_files (artifact_id, read_as, passage_count) select id, 'pdf ', 1 from artifacts where position % 20 = 0`;
  await sql`
    insert into passages (artifact_id, number, page, text)
    select id, 0, 1, (select string_agg(${word}, ' ') from generate_series(1, 30 + 0 * position))
      || case when position % 400 = 0 then ' culvert' else '' end
    from artifacts where position % 20 = 0`;
  const sought = sql`position % ${size / MATCHES}::int = 0`;
  await sql`update artifacts set file_name = 'viaduct-' || file_name, expires_at = now() + interval '2 days' where ${sought}`;
  await sql`
    update passages set text = text || ' glacial' where artifact_id in (select id from artifacts where ${sought})`;
  await sql`
    insert into postings (term, artifact_id, stretch, numbers)
    select distinct string_to_table(text, ' '), artifact_id, 0, '{0}'::int[] from passages`;
  // The others count as read and empty, or a search would queue them.
  await sql`insert into indexed_files (artifact_id, read_as) select id, 'pdf ' from artifacts where position % 20 <> 0`;
  for (const { definition } of indexes) await sql.unsafe(definition);
  await sql`vacuum analyze`;
}

async function startLibrary(database, size) {
  const env = await testEnvironment({ DATABASE_URL: await createTestDatabase(database.url) });
  const server = await spawnServer(env);
  servers.push(server);
  const sql = postgres(env.DATABASE_URL, { max: 1, onnotice() {} });
  await fill(sql, size, (await server.admin.get("/api/me")).id);
  await sql.end();
}

const queries = [
  ["first page", () => "", 50],
  ["a page in the middle", (size) => `cursor=${size / 2}`, 50],
  ["search, 20 names match", () => "q=viaduct", MATCHES],
  ["search, 20 texts match", () => "q=glacial", MATCHES],
  ["search, 20 match, with a common word", () => "q=viaduct+pdf", MATCHES],
  ["search, one file in eight matches", () => "q=harbour", 50],
  ["search, two common words", () => "q=harbour+crane", 50],
  ["search, one file in 400 matches", () => "q=culvert", 50],
  ["search_artifacts, 20 match", () => ({ query: "glacial", limit: 8 }), 8],
  ["search_artifacts, a common word", () => ({ query: "harbour", limit: 8 }), 8],
  ["search_artifacts, a common phrase", () => ({ query: '"harbour crane"', limit: 1 }), 1],
  ["expiring soon, 20 match", () => "expiresWithinDays=7&order=expiry", MATCHES],
  ["expiring soon, one file in four matches", () => "expiresWithinDays=15&order=expiry", 50],
];

/** A string is a query of the library, and an object the input of the search tool. */
const ask = async ({ admin }, query) =>
  typeof query === "string"
    ? (await admin.get(`/api/artifacts?${query}`)).artifacts
    : (await admin.tool("search_artifacts", query)).passages;

/** The two servers take turns, so that whatever else the machine does slows both alike. */
async function compare([name, queryFor, expected]) {
  const times = SIZES.map(() => []);
  const deadline = performance.now() + SECONDS_PER_QUERY * 1000;
  for (let round = 0; round < ROUNDS && (round < 5 || performance.now() < deadline); round++) {
    for (const [index, size] of SIZES.entries()) {
      const { result, seconds } = await timed(() => ask(servers[index], queryFor(size)));
      if (result.length !== expected) throw new Error(`${name}: ${result.length} files`);
      times[index].push(seconds * 1000);
    }
  }
  const [small, large] = times.map(median);
  return {
    query: name,
    [`${SIZES[0]} files, ms`]: small,
    [`${SIZES[1]} files, ms`]: large,
    ratio: median([large / small]),
  };
}

const servers = [];
const database = await startTestPostgres();
try {
  for (const size of SIZES) await startLibrary(database, size);
  const rows = [];
  for (const query of queries) rows.push(await compare(query));
  console.table(rows);
} finally {
  for (const server of servers) {
    await server.stop();
    await rm(server.env.VITRINE_DATA_DIR, { recursive: true, force: true });
  }
  await database.stop();
}
