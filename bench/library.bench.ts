import { rm } from "node:fs/promises";
import postgres from "postgres";
import { spawnServer } from "@/test/support/spawn-server";
import { testEnvironment } from "@/test/support/test-environment";
import { createTestDatabase, startTestPostgres } from "@/test/support/test-postgres";
import { median, timed } from "./timing";

// Two servers, one library ten times the other. One person owns nearly every file, so access narrows none of their
// queries. Two others own 500 files and one file in a hundred.
const LARGE = Number(process.env.BENCH_FILES ?? 1_000_000);
const SIZES = [LARGE / 10, LARGE];
const MATCHES = 20;
const ROUNDS = 200;
const SECONDS_PER_QUERY = 3;
const words = (
  "bridge tower harbour tunnel station invoice report survey drawing minutes budget schedule contract photo model " +
  "north south east west phase draft final review load stress thermal concrete steel timber glass roof floor wall " +
  "pump valve cable sensor client supplier tender audit safety permit quarter summary section detail plan site crane"
).split(" ");

/** Every file has a blob's row, a name, a description and a tag. One in 10 has a text of 30 words. */
async function fill(sql, size, owners) {
  const word = sql`(${words}::text[])[1 + floor(random() * ${words.length})::int]`;
  const every = (count, text) => sql`case when position % ${count}::int = 0 then ${text} else '' end`;
  const indexes = await sql`
    select indexrelid::regclass::text as name, pg_get_indexdef(indexrelid) as definition from pg_index
    where indrelid in ('artifacts'::regclass, 'postings'::regclass, 'blobs'::regclass) and not indisunique`;
  for (const { name } of indexes) await sql.unsafe(`drop index ${name}`);
  await sql`set maintenance_work_mem = '512MB'`;
  // Skips the foreign keys' triggers.
  await sql`set session_replication_role = replica`;
  await sql`select setseed(0.5)`;
  await sql`
    create temporary table files as
    select uuidv7() as id, position, case
      when position % ${size / 500}::int = 30 then ${owners.few.id}::uuid
      when position % 100 = 10 then ${owners.share.id}::uuid else ${owners.most.id}::uuid end as owner_id
    from generate_series(1, ${size}::int) position`;
  await sql`
    insert into blobs (id, owner_id, provider, key, state, size_bytes, sha256)
    select id, owner_id, 'Local', id, 'ready', 1000, md5(position::text) from files`;
  await sql`
    insert into artifacts (id, position, series_id, blob_id, owner_id, body, content_type, size_bytes, kind, origin,
      file_name, description, tags, expires_at)
    select id, position, id, id, owner_id, 'bytes', 'application/pdf', 1000, 'pdf', 'uploaded',
      concat(${every(size / MATCHES, "viaduct-")}, ${every(400, "ferry-")}, ${word}, '-', ${word}, '-', floor(random() * 10000), '.pdf'),
      concat(${word}, ' ', ${word}), jsonb_build_array(${word}),
      now() + case when position % ${size / MATCHES}::int = 0 then interval '2 days' else interval '10 days' + random() * interval '20 days' end
    from files`;
  // Those without a text count as read and empty, or a search would queue them.
  await sql`
    insert into indexed_files (artifact_id, read_as, passage_count) select id, 'pdf ', (position % 10 = 0)::int from files`;
  await sql`
    insert into passages (artifact_id, number, page, text)
    select id, 0, 1, concat((select string_agg(${word}, ' ') from generate_series(1, 30 + 0 * position)),
      ${every(size / MATCHES, " glacial")}, ${every(400, " culvert")}, case position % 400 when 200 then ' quarry' end)
    from files where position % 10 = 0`;
  await sql`
    insert into postings (term, artifact_id, artifact_position, stretch, numbers)
    select distinct string_to_table(text, ' '), id, position, 0, '{0}'::int[]
    from passages join files on id = artifact_id order by position`;
  for (const { definition } of indexes) await sql.unsafe(definition);
  await sql`vacuum analyze`;
}

async function startLibrary(database, size) {
  const env = await testEnvironment({ DATABASE_URL: await createTestDatabase(database.url) });
  const server = await spawnServer(env);
  const { admin } = server;
  const owners = { most: await admin.addUser(), few: await admin.addUser(), share: await admin.addUser() };
  servers.push({ ...server, owners });
  const sql = postgres(env.DATABASE_URL, { max: 1, onnotice() {} });
  await fill(sql, size, owners);
  await sql.end();
}

const tool = (query) => () => ({ query, limit: 8 });
const queries = [
  ["first page", () => "", 50],
  ["a page in the middle", (size) => `cursor=${size / 2}`, 50],
  ["expiring soon, 20 match", () => "expiresWithinDays=7&order=expiry", MATCHES],
  ["expiring soon, one file in four matches", () => "expiresWithinDays=15&order=expiry", 50],
  ["no match", () => "q=zeppelin", 0],
  ["20 names match", () => "q=viaduct", MATCHES],
  ["20 texts match", () => "q=glacial", MATCHES],
  ["20 match, with a common word", () => "q=pdf+viaduct", MATCHES],
  ["one name in 400 matches", () => "q=ferry", 50],
  ["one text in 400 matches", () => "q=culvert", 50],
  ["one file in seven matches", () => "q=harbour", 50],
  ["three common words", () => "q=harbour+crane+steel", 50],
  ["a middling word and a common one", () => "q=culvert+harbour"],
  ["a phrase of common words", () => 'q="harbour+crane"'],
  ["two middling words that never meet", () => "q=culvert+quarry", 0],
  ["a common word, for the owner of 500 files", () => "q=harbour", 50, "few"],
  ["others' word, for the owner of 500 files", () => "q=culvert", 0, "few"],
  ["a common word, for the owner of 1%", () => "q=harbour", 50, "share"],
  ["others' word, for the owner of 1%", () => "q=culvert", 0, "share"],
  ["search_artifacts, no match", tool("zeppelin"), 0],
  ["search_artifacts, 20 match", tool("glacial"), 8],
  ["search_artifacts, one text in 400", tool("culvert"), 8],
  ["search_artifacts, a common word", tool("harbour"), 8],
  ["search_artifacts, four words", tool("harbour crane culvert quarry"), 8],
  ["search_artifacts, a phrase", tool('"harbour crane"')],
  ["search_artifacts, for the owner of 500 files", tool("harbour"), 8, "few"],
];

/** A string is a query of the library, and an object the input of the search tool. */
const ask = async (owner, query) =>
  typeof query === "string"
    ? (await owner.get(`/api/artifacts?${query}`)).artifacts
    : (await owner.tool("search_artifacts", query)).passages;

/** The two servers take turns, so that whatever else the machine does slows both alike. */
async function compare([name, queryFor, expected, owner = "most"]) {
  const times = SIZES.map(() => []);
  const found = [];
  const deadline = performance.now() + SECONDS_PER_QUERY * 1000;
  for (let round = 0; round < ROUNDS && (round < 5 || performance.now() < deadline); round++) {
    for (const [index, size] of SIZES.entries()) {
      const { result, seconds } = await timed(() => ask(servers[index].owners[owner], queryFor(size)));
      if (expected !== undefined && result.length !== expected) throw new Error(`${name}: ${result.length} files`);
      found[index] = result.length;
      times[index].push(seconds * 1000);
    }
  }
  const [small, large] = times.map(median);
  return {
    query: name,
    found: found.join(" and "),
    [`${SIZES[0]} files, ms`]: small,
    [`${SIZES[1]} files, ms`]: large,
    ratio: median([large / small]),
  };
}

const servers = [];
const database = await startTestPostgres();
try {
  await database.skipDiskSync();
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
