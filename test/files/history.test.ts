import { beforeEach, expect, test } from "vitest";
import { addPerson, addProject } from "../support/people.ts";
import { useTestServer } from "../support/test-server.ts";

const server = useTestServer();
let ada;
beforeEach(async () => {
  ada = await addPerson(server);
});
const versionsOf = async ({ id }) => (await ada.get(`/api/artifacts/${id}/versions`)).versions;
const restore = ({ id }) => ada.post(`/api/artifacts/${id}/restore-version`);
const lineageOf = ({ id }, client = ada) => client.get(`/api/artifacts/${id}/lineage`);
const make = async (tool, input) => (await ada.tool(tool, input)).artifacts[0];

test.each([
  ["stored", () => ada.upload("a.txt", "first")],
  ["inline", () => make("create_artifact", { fileName: "a.txt", text: "first" })],
])("restoring a %s version adds a copy as the newest, and changes no other", async (_, makeFirst) => {
  const first = await makeFirst();
  const second = await ada.upload("a.txt", "second", { replaces: first.id });
  expect(await restore(first)).toMatchObject({ seriesId: first.seriesId, version: 3, sha256: first.sha256 });
  const texts = await Promise.all((await versionsOf(second)).map(async ({ id }) => String(await ada.download(id))));
  expect(texts).toEqual(["first", "second", "first"]);
});

test("versions that are added together get a number each, and a deleted one's is not given again", async () => {
  const first = await ada.upload("a.txt", "first");
  const add = (text) => ada.upload("a.txt", text, { replaces: first.id });
  await Promise.all(["b", "c", "d"].map(add));
  await ada.delete(`/api/artifacts/${(await versionsOf(first))[0].id}?permanent=true`);
  await add("e");
  expect((await versionsOf(first)).map(({ version }) => version)).toEqual([5, 3, 2, 1]);
});

test("lineage names sources, makers and results, and keeps a deleted source as such", async () => {
  const table = await ada.upload("loads.csv", "x,y\n1,2\n");
  const sheet = await make("generate_spreadsheet", { fileName: "loads", artifactId: table.id });
  const zip = await make("generate_zip", { fileName: "all.zip", artifactIds: [table.id, sheet.id] });
  await ada.delete(`/api/artifacts/${table.id}`);

  const { nodes, edges } = await lineageOf(sheet);
  expect(nodes).toMatchObject([
    { id: sheet.id, generation: 0, producerAgentId: "generate_spreadsheet" },
    { id: table.id, generation: -1, origin: "uploaded", state: "deleted" },
    { id: zip.id, generation: 1, producerAgentId: "generate_zip" },
  ]);
  expect(edges).toEqual([
    { from: table.id, to: sheet.id },
    { from: table.id, to: zip.id },
    { from: sheet.id, to: zip.id },
  ]);
});

test("lineage leaves out the relatives that the reader may not see", async () => {
  const grace = await addPerson(server);
  const projectId = await addProject(ada, [grace, "viewer"]);
  const source = await ada.upload("private", "a");
  const shared = await ada.upload("shared", "b", { projectId, derivedFrom: source.id });
  await grace.upload("hers", "c", { derivedFrom: shared.id });
  const namesFor = async (client) => (await lineageOf(shared, client)).nodes.map(({ fileName }) => fileName);
  expect([await namesFor(ada), await namesFor(grace)]).toEqual([
    ["shared", "private"],
    ["shared", "hers"],
  ]);
});

test("a long lineage is cut at four generations, and says so", async () => {
  let last;
  for (let step = 0; step < 6; step++) last = await ada.upload("step", `${step}`, { derivedFrom: last?.id });
  const { nodes, truncated } = await lineageOf(last);
  expect([nodes.map(({ generation }) => generation), truncated]).toEqual([[0, -1, -2, -3, -4], true]);
});
