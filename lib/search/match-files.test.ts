import { sql } from "drizzle-orm";
import { beforeAll, expect, test } from "vitest";
import { addPerson, addProject } from "@/test/support/people";
import { useTestServer } from "@/test/support/test-server";

const server = useTestServer();
const numbers = Array.from({ length: 3000 }, (_, index) => 3000 - index);
const everyNth = { harbour: 2, crane: 3, culvert: 37, quarry: 1499 };
const textOf = (number) => [...Object.keys(everyNth).filter((word) => number % everyNth[word] === 0), `n${number}x`];
/** Some have a word in the name, where others have it in the text. */
const nameOf = (number) => `${number % 101 === 0 ? "culvert" : "file"}-${number}.txt`;
const isBobs = (number) => number % 10 === 4;
const isShared = (number) => number % 50 === 6;
let ada;
let bob;

beforeAll(async () => {
  [ada, bob] = [await addPerson(server), await addPerson(server)];
  const projectId = await addProject(ada, [bob, "viewer"]);
  const files = numbers.map((position) => ({
    id: crypto.randomUUID(),
    position,
    owner: isBobs(position) ? bob.id : ada.id,
    project: isShared(position) ? projectId : null,
    name: nameOf(position),
    text: textOf(position).join(" "),
  }));
  await server.services.db.execute(sql`
    with file as (
      select * from json_to_recordset(${JSON.stringify(files)}::text::json)
        file(id uuid, position int, owner uuid, project uuid, name text, text text)
    ), artifact as (
      insert into artifacts (id, series_id, position, owner_id, project_id, file_name, body, content_type, size_bytes, kind, origin, expires_at)
      select id, id, position, owner, project, name, 'inline', 'text/plain', 9, 'other', 'uploaded', now() + position * interval '1 day' from file
    ), indexed as (
      insert into indexed_files (artifact_id, read_as, passage_count) select id, 'text ', 1 from file
    ), passage as (
      insert into passages (artifact_id, number, text) select id, 0, text from file
    )
    insert into postings (term, artifact_id, artifact_position, stretch, numbers)
    select string_to_table(text, ' '), id, position, 0, '{0}' from file`);
  await server.services.db.execute(sql`analyze`);
});

async function allPages(person, query) {
  const names = [];
  for (let cursor = ""; cursor !== null; ) {
    const page = await person.get(`/api/artifacts?${new URLSearchParams({ ...query, ...(cursor && { cursor }) })}`);
    names.push(...page.artifacts.map(({ fileName }) => fileName));
    cursor = page.nextCursor;
  }
  return names;
}

test.each([
  ["culvert", 7],
  ["culvert crane", 3],
  ["harbour crane", 200],
  ["quarry", 1],
  ["quarry culvert", 5],
  ["zeppelin", 5],
])(
  "the library's pages for %s hold every match once, in order, for an owner of many files and of few",
  async (q, limit) => {
    const has = (number, word) => textOf(number).includes(word) || nameOf(number).includes(word);
    const matches = numbers.filter((number) => q.split(" ").every((word) => has(number, word)));
    const adas = matches.filter((number) => !isBobs(number)).map(nameOf);
    expect(await allPages(ada, { q, limit })).toEqual(adas);
    expect(await allPages(ada, { q, limit: 500, order: "expiry" })).toEqual(adas.toReversed());
    const bobs = matches.filter((number) => isBobs(number) || isShared(number)).map(nameOf);
    expect(await allPages(bob, { q, limit })).toEqual(bobs);
  },
);

test("the pages for a phrase leave out the files that only have its words", async () => {
  const isNext = (number) => number % 74 === 0 && number % 3 !== 0 && !isBobs(number);
  expect(await allPages(ada, { q: '"harbour culvert"', limit: 4 })).toEqual(numbers.filter(isNext).map(nameOf));
});

test("in a scope of over 2,000 files, the tool finds old ones by their words and says what it left out", async () => {
  const search = (query) => ada.tool("search_artifacts", { query, limit: 3 });
  const first = async (query) => (await search(query)).passages[0]?.fileName;
  expect(await search("n5x")).toEqual({ passages: [expect.objectContaining({ text: "n5x" })], notSearched: [] });
  expect(await first("harbour crane n12x")).toBe("file-12.txt");
  expect(await first("zeppelin harbour n7x")).toBe("file-7.txt");
  expect(await first('"culvert n37x"')).toBe("file-37.txt");
  expect(await first("n14x")).toBeUndefined();
  expect((await search("harbour")).notes).toEqual([expect.stringMatching(/^Many files have these words/)]);
});
