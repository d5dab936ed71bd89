import { eq } from "drizzle-orm";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { staleTexts } from "@/db/schema/artifacts";
import { indexedFiles, postings } from "@/db/schema/search";
import { queueStaleTexts } from "@/lib/artifacts/index-text";
import { beginChat } from "@/test/support/chat";
import { uploadToRead } from "@/test/support/inspect-files";
import { makeZip, rowsXml, workbookParts } from "@/test/support/make-office";
import { makePdf } from "@/test/support/make-pdf";
import { addPerson, addProject, changeFile, namesIn } from "@/test/support/people";
import { useTestServer } from "@/test/support/test-server";

const server = useTestServer();
const search = (person, query, more, place) => person.tool("search_artifacts", { query, ...more }, place);
const foundBy = async (...request) => (await search(...request)).passages.map(({ fileName }) => fileName);
const patiently = { timeout: 60_000 };
const untilRead = (person) =>
  vi.waitUntil(async () => !JSON.stringify(await search(person, "x")).includes("not been read yet"), patiently);

describe("in one person's files", () => {
  const texts = {
    "de.txt": "Die Kündigungsfristen für die Straße betragen drei Monate.",
    "ru.txt": "Стороны подписали договоры аренды.",
    "zh.txt": "提前解约的违约金为五千元。",
    "ja.txt": "橋梁の点検はコンクリートから始めます。",
    "ko.txt": "계약서를 내일 보냅니다.",
    "th.txt": "ค่าปรับการยกเลิกสัญญา",
    "ar.txt": "تم توقيع العَقْد أمس",
    "hi.txt": "किराया हर महीने देना है।",
    "Acme.txt": "The deposit is 900 euros.",
    "Birch.txt": "The deposit is 700 euros.",
    "fees.txt": "A fee is due for parking. On termination the keys go back.",
    "long.txt": `${"Nothing happened on site today. ".repeat(20_000)}The cofferdam leaked.`,
    "a.log": "one\0zwo",
  };
  let ada;
  let lease;
  beforeAll(async () => {
    ada = await addPerson(server);
    const page = (_, index) => [index === 84 ? "The termination fee is 4350 euros." : "The tenant keeps order."];
    lease = await ada.upload("lease.pdf", makePdf(Array.from({ length: 90 }, page)));
    for (const [name, text] of Object.entries(texts)) await ada.upload(name, text);
    await ada.upload("a.xlsx", await makeZip(workbookParts({ Loads: rowsXml([["girder", 7]]) })));
    await ada.upload("a.zip", await makeZip({ "run/solver.log": "" }));
    await ada.upload("a.bin", Buffer.alloc(100));
    await ada.upload("call.mp3", "sound");
    await ada.upload("broken.pdf", "%PDF-1.7 and no more");
    await untilRead(ada);
  });

  test("the best passage comes first, with its page", async () => {
    const { passages } = await search(ada, "What is the termination fee?");
    const text = "The termination fee is 4350 euros.";
    expect(passages[0]).toEqual({ artifactId: lease.id, fileName: "lease.pdf", page: 85, text });
    expect(passages.map(({ fileName }) => fileName)).toEqual(["lease.pdf", "fees.txt"]);
  });

  test.each([
    ["kundigungsfrist", "de.txt"],
    ["Frist", "de.txt"],
    ["STRASSE", "de.txt"],
    ["договора", "ru.txt"],
    ["违约金", "zh.txt"],
    ['"解约的违约"', "zh.txt"],
    ["橋", "ja.txt"],
    ["ｺﾝｸﾘｰﾄ", "ja.txt"],
    ["계약서", "ko.txt"],
    ["ยกเลิก", "th.txt"],
    ["عقد", "ar.txt"],
    ["किराया", "hi.txt"],
    ["cofferdams leaking", "long.txt"],
    ["“Termination  FEE”", "lease.pdf"],
    ["girder", "a.xlsx"],
    ["solver", "a.zip"],
    ["zwo", "a.log"],
  ])("%s finds %s, for the tool and the library", async (q, name) => {
    expect(await foundBy(ada, q)).toEqual([name]);
    expect(await namesIn(ada, { q })).toEqual([name]);
  });

  test.each(['"fee termination"', "' or 1=1 --", "&|!:*\\", '"', "{}", "<"])("%s finds nothing", async (q) => {
    expect(await foundBy(ada, q)).toEqual([]);
    expect(await namesIn(ada, { q })).toEqual([]);
  });

  test("a word of the name and a word of the text find the file", async () => {
    expect(await foundBy(ada, "acme deposit")).toEqual(["Acme.txt", "Birch.txt"]);
    expect(await foundBy(ada, "birch deposit")).toEqual(["Birch.txt", "Acme.txt"]);
    const { artifacts } = await ada.get("/api/artifacts?q=lease+fees");
    expect(artifacts.map(({ passage }) => passage)).toEqual([
      { page: 85, text: "The termination fee is 4350 euros.", marks: [{ start: 16, end: 19 }] },
    ]);
  });

  test("the files that were not searched are named, with the reason", async () => {
    const { notSearched, notes } = await search(ada, "fee");
    expect(Object.fromEntries(notSearched.map(({ fileName, reason }) => [fileName, reason]))).toEqual({
      "broken.pdf": expect.stringMatching(/damaged|PDF/),
      "a.bin": expect.stringMatching(/text/),
      "a.zip": expect.stringMatching(/Only the names/),
      "call.mp3": expect.stringMatching(/recording/),
    });
    expect(notes).toEqual([expect.stringMatching(/^4 of the files/)]);
  });

  test("a citation gets the passage of its page, and none for a page that is not there", async () => {
    const cited = async (query) => (await ada.get(`/api/artifacts/${lease.id}/passage?${query}`)).passage;
    expect(await cited("page=85&claim=It+costs+4350")).toMatchObject({ page: 85, marks: [{ start: 23, end: 27 }] });
    expect(await cited("page=3&claim=termination")).toMatchObject({ page: 3, marks: [] });
    expect(await cited("page=300&claim=termination")).toBeNull();
    expect(await cited("claim=termination")).toMatchObject({ page: 85 });
  });
});

test("a scope holds its own files, and only those that the caller may see now", async () => {
  const [ada, bob] = [await addPerson(server), await addPerson(server)];
  const projectId = await addProject(ada, [bob, "editor"]);
  const chat = await beginChat(ada, { projectId });
  const place = { conversationId: chat.id };
  const shared = await ada.upload("project.txt", "pylon", { projectId });
  await ada.upload("chat.txt", "pylon", place);
  await ada.upload("private.txt", "pylon");
  await ada.upload("private.mp3", "pylon");
  await bob.upload("bob.txt", "pylon");
  await untilRead(ada);
  await untilRead(bob);
  const found = async (person, scope) => (await foundBy(person, "pylon", { scope }, place)).sort();
  expect(await found(bob)).toEqual(["chat.txt", "project.txt"]);
  expect(await found(bob, "conversation")).toEqual(["chat.txt"]);
  expect(await found(ada, "project")).toEqual(["chat.txt", "project.txt"]);
  expect(await found(bob, "library")).toEqual(["bob.txt", "chat.txt", "project.txt"]);
  expect((await search(bob, "pylon")).notSearched).toEqual([]);
  expect((await bob.tool("list_artifacts", { scope: "project" }, place)).artifacts).toHaveLength(2);

  await chat.say("Search", { tool: { name: "search_artifacts", input: { query: "pylon", scope: "library" } } });
  const namedFor = async (person) =>
    JSON.stringify(await person.get(`${chat.base}/messages`))
      .match(/\w+\.(txt|mp3)/g)
      .sort();
  expect(await namedFor(ada)).toEqual(["chat.txt", "private.mp3", "private.txt", "project.txt"]);
  expect(await namedFor(bob)).toEqual(["chat.txt", "project.txt"]);

  await ada.delete(`/api/artifacts/${shared.id}`);
  expect(await found(bob)).toEqual(["chat.txt"]);
  await ada.delete(`/api/projects/${projectId}/members/${bob.id}`);
  expect(await foundBy(bob, "pylon")).toEqual(["bob.txt"]);
  const outside = { conversationId: (await beginChat(bob)).id };
  await expect(search(bob, "pylon", { scope: "project" }, outside)).rejects.toThrow(/in no project/);
});

test("only a document's newest version is searched, and a purged one leaves no word behind", async () => {
  const ada = await addPerson(server);
  const first = await ada.upload("offer.txt", "The price is 10.");
  await ada.upload("offer.txt", "The price is 12.", { replaces: first.id });
  await untilRead(ada);
  expect((await search(ada, "price")).passages.map(({ text }) => text)).toEqual(["The price is 12."]);
  await changeFile(ada, first, { expiresAt: new Date(server.services.now().getTime() + 60_000).toISOString() });
  server.advanceClock({ days: 1 });
  await server.admin.post("/api/admin/purge");
  expect(await server.services.db.$count(postings, eq(postings.artifactId, first.id))).toBe(0);
});

test("a file is indexed again when its encoding is chosen", async () => {
  const ada = await addPerson(server);
  const file = await ada.upload("old.txt", Buffer.from("Der Träger hält.", "latin1"));
  await untilRead(ada);
  expect(await search(ada, "Träger")).toMatchObject({
    passages: [],
    notSearched: [{ reason: expect.stringContaining("another encoding") }],
  });
  await changeFile(ada, file, { reading: { encoding: "windows-1252" } });
  await expect.poll(() => foundBy(ada, "Träger"), patiently).toEqual(["old.txt"]);
  expect((await search(ada, "Träger")).notSearched).toEqual([]);
});

test("a file that an upgrade lists is indexed in the background", async () => {
  const { db } = server.services;
  const { id } = await uploadToRead(server, "header-comment.docx");
  const found = () => namesIn(server.admin, { q: "superseded" });
  await expect.poll(found, patiently).toHaveLength(1);
  await db.delete(indexedFiles).where(eq(indexedFiles.artifactId, id));
  await db.insert(staleTexts).values({ artifactId: id });
  expect(await found()).toEqual([]);
  await queueStaleTexts(server.services);
  await expect.poll(found, patiently).toHaveLength(1);
  expect(await db.$count(staleTexts)).toBe(0);
});
