import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { writeFile } from "node:fs/promises";
import sharp from "sharp";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { documentParts, makeZip, paragraph } from "../support/make-office.ts";
import { makePdf } from "../support/make-pdf.ts";
import { addPerson, addProject, changeFile, namesIn } from "../support/people.ts";
import { scratchFiles } from "../support/scratch-files.ts";
import { useTestServer } from "../support/test-server.ts";

const server = useTestServer();
const scratch = scratchFiles();

describe("search and filters", () => {
  let ada;
  let survey;
  beforeAll(async () => {
    ada = await addPerson(server);
    survey = await ada.upload("Survey.pdf", makePdf([["The foundations rest on glacial clay."], ["Pile P-4471"]]));
    await ada.upload("minutes.docx", await makeZip(documentParts(paragraph("We agreed on the cantilever."))));
    await ada.upload("Übersicht 100%.txt", Buffer.from("\ufeffStraße 橋梁点検報告", "utf16le"));
    const photo = await ada.upload("IMG_0042.png", "not read");
    await changeFile(ada, photo, { tags: ["Site visit", 'a "b"'], description: "North abutment", pinned: true });
    await ada.tool("create_artifact", { fileName: "notes.md", text: "Ask about the bearings." });
    await (await addPerson(server)).upload("Survey of another.txt", "glacial clay");
    for (const q of ["glacial", "cantilever", "Straße", "bearings"]) {
      await vi.waitUntil(async () => (await namesIn(ada, { q })).length > 0, { timeout: 60_000 });
    }
  });

  test.each([
    [{ q: "SURV" }, "Survey.pdf"],
    [{ q: "übersicht" }, "Übersicht 100%.txt"],
    [{ q: "U\u0308bersicht" }, "Übersicht 100%.txt"],
    [{ q: "ubersicht" }, "Übersicht 100%.txt"],
    [{ q: "0042 img" }, "IMG_0042.png"],
    [{ q: "site visit" }, "IMG_0042.png"],
    [{ q: "abutment" }, "IMG_0042.png"],
    [{ q: "clay foundation" }, "Survey.pdf"],
    [{ q: "P-447" }, "Survey.pdf"],
    [{ q: "agreeing" }, "minutes.docx"],
    [{ q: "点検" }, "Übersicht 100%.txt"],
    [{ q: "%" }, "Übersicht 100%.txt"],
    [{ q: "_" }, "IMG_0042.png"],
    [{ kind: "pdf" }, "Survey.pdf"],
    [{ contentType: "image/" }, "IMG_0042.png"],
    [{ origin: "generated" }, "notes.md"],
    [{ pinned: true }, "IMG_0042.png"],
    [{ tag: "Site visit" }, "IMG_0042.png"],
  ])("%j finds %s", async (query, name) => {
    expect(await namesIn(ada, query)).toEqual([name]);
  });

  test.each(["' or 1=1 --", "clay & | !", "\\", "[", "nothing like it"])("%j is only text", async (q) => {
    expect(await namesIn(ada, { q, kind: "report" })).toEqual([]);
  });

  test("a PDF's thumbnail is its first page", async () => {
    const thumbnail = sharp(await (await ada.request(`/api/artifacts/${survey.id}/views/thumbnail`)).bytes());
    const [{ width, height }, { channels }] = [await thumbnail.metadata(), await thumbnail.stats()];
    expect(height).toBeGreaterThan(width);
    expect(channels[0].min).toBeLessThan(128);
    expect(channels[0].mean).toBeGreaterThan(240);
  });
});

test("pages merge one's own files and those of projects, each once and in order", async () => {
  const [ada, grace] = [await addPerson(server), await addPerson(server)];
  const projectId = await addProject(grace, [ada, "editor"]);
  for (let number = 0; number < 9; number++) {
    await (number % 3 === 2 ? grace : ada).upload(`${number}`, "a", number % 3 ? { projectId } : {});
  }
  const pages = [];
  let cursor = "";
  do {
    const page = await ada.get(`/api/artifacts?limit=4&cursor=${cursor}`);
    pages.push(page.artifacts.map(({ fileName }) => fileName).join(""));
    cursor = page.nextCursor;
  } while (cursor);
  expect(pages).toEqual(["8765", "4321", "0"]);
});

test("a bulk change does what it may, and names each refusal", async () => {
  const ada = await addPerson(server);
  const [own, others] = [await ada.upload("a", "a"), await server.admin.upload("b", "b")];
  const unknown = randomUUID();
  expect(await ada.post("/api/library/bulk", { action: "delete", ids: [others.id, own.id, unknown] })).toMatchObject({
    done: [own.id],
    failed: [others.id, unknown].map((id) => ({ id, error: { code: "not_found" } })),
  });
});

test("a ZIP of the selection keeps files of equal name apart, and is not stored", async () => {
  const ada = await addPerson(server);
  const ids = [(await ada.upload("a.txt", "one")).id, (await ada.upload("a.txt", "two")).id];
  const path = scratch();
  await writeFile(path, await (await ada.request(`/api/library/zip?ids=${ids}`)).bytes());
  const unzip = (option) => execFileSync("unzip", [option, path], { encoding: "utf8" });
  expect(unzip("-p")).toBe("onetwo");
  expect(new Set(unzip("-Z1").trim().split("\n")).size).toBe(2);
  expect(await namesIn(ada)).toHaveLength(2);
});

describe("a document with several versions", () => {
  const versionsIn = async (client, query = "") =>
    (await client.get(`/api/artifacts?${query}`)).artifacts.map(({ fileName, version }) => `${fileName} ${version}`);
  const remove = (client, file, more) =>
    client.post("/api/library/bulk", { action: "delete", ids: [file.id], ...more });

  test("is listed once on request, on every page, as the newest version that is left", async () => {
    const ada = await addPerson(server);
    const first = await ada.upload("plan.txt", "one");
    await ada.upload("other.txt", "other");
    const second = await ada.upload("plan.txt", "two", { replaces: first.id });
    expect(await versionsIn(ada)).toEqual(["plan.txt 2", "other.txt 1", "plan.txt 1"]);
    expect(await ada.get("/api/artifacts?newestOnly=true&limit=2")).toMatchObject({
      artifacts: [{ id: second.id }, { fileName: "other.txt" }],
      nextCursor: null,
    });
    expect(await versionsIn(ada, "newestOnly=true&q=plan")).toEqual(["plan.txt 2"]);
    await remove(ada, second);
    expect(await versionsIn(ada, "newestOnly=true")).toEqual(["other.txt 1", "plan.txt 1"]);
  });

  test("is deleted with those earlier versions that the caller may delete, and with none if it is refused", async () => {
    const [owner, editor] = [await addPerson(server), await addPerson(server)];
    const projectId = await addProject(owner, [editor, "editor"]);
    const first = await owner.upload("plan.txt", "one", { projectId });
    const second = await editor.upload("plan.txt", "two", { replaces: first.id });
    const third = await editor.upload("plan.txt", "three", { replaces: second.id });
    const fourth = await owner.upload("plan.txt", "four", { replaces: third.id });
    const withEarlierVersions = true;
    expect(await remove(editor, fourth, { withEarlierVersions })).toMatchObject({
      done: [],
      failed: [{ id: fourth.id }],
    });
    expect(await remove(editor, third, { withEarlierVersions })).toMatchObject({
      done: [second.id, third.id],
      failed: [{ id: first.id, error: { code: "forbidden" } }],
    });
    expect(await remove(owner, fourth, { withEarlierVersions })).toEqual({ done: [first.id, fourth.id], failed: [] });
    expect(await versionsIn(owner)).toEqual([]);
  });
});
