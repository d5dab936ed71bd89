import { readFileSync } from "node:fs";
import sharp from "sharp";
import { beforeAll, expect, test } from "vitest";
import { readExodus } from "@/lib/formats/exodus/read-exodus";
import { decodePacket } from "@/lib/formats/mesh/packet";
import { stretchedCube, writeExodusCube } from "@/test/support/make-exodus";
import { makeIfc, reviseIfc } from "@/test/support/make-ifc";
import { makeZip } from "@/test/support/make-office";
import { readView } from "@/test/support/read-view";
import { scratchFiles } from "@/test/support/scratch-files";
import { splitExodus } from "@/test/support/split-exodus";
import { useTestServer } from "@/test/support/test-server";

const server = useTestServer();
const scratch = scratchFiles();
const cubePath = writeExodusCube(scratch(), stretchedCube);
const block = makeIfc({ doors: 9 });
const ids = {};

beforeAll(async () => {
  const warmer = writeExodusCube(scratch(), {
    nodal: { temperature: (...at) => stretchedCube.nodal.temperature(...at) + 8 * at[0] },
  });
  const files = {
    "cube.e": readFileSync(cubePath),
    "warmer.e": readFileSync(warmer),
    "block.ifc": block,
    "revised.ifc": reviseIfc(block),
  };
  for (const [name, bytes] of Object.entries(files))
    ids[name.split(".")[0]] = (await server.admin.upload(name, bytes)).id;
});

const tool = (name, input) => server.admin.tool(name, input);
const query = async (sql, ...sources) => (await tool("query_data", { sql, sources })).rows;

async function draw(artifactId, options) {
  const result = await tool("render_view", { artifactId, width: 400, ...options });
  const { data, info } = await sharp(await server.admin.download(result.artifacts[0].id))
    .removeAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  const at = (x, y) => [...data.subarray(3 * (y * info.width + x), 3 * (y * info.width + x + 1))];
  const count = (matches) =>
    data.filter((_, index) => index % 3 === 0 && matches(data[index], data[index + 1], data[index + 2])).length;
  return { ...result, at, count };
}

/** A face that looks at the camera has 99.8% of its colour. */
const near = (...rgb) => rgb.map((channel) => expect.toSatisfy((value) => Math.abs(value - channel) <= 4));

test("a mesh is drawn in the viewer's colours, and a cut shows the values inside", async () => {
  // From above, the picture's box is 222 pixels high and centred on (200, 146). This pixel is x = 0.75, y = 0.25.
  const top = { variable: "temperature", step: 1, scale: 0, range: { min: 300, max: 457 } };
  const picture = await draw(ids.cube, { ...top, camera: "top" });
  expect(picture).toMatchObject({ width: 400, height: 300, time: 0.1, range: { min: 300, max: 411 } });
  expect(picture.at(255, 201)).toEqual(near(0x21, 0x91, 0x8c));
  expect(picture.at(40, 146)).toEqual([255, 255, 255]);

  const cut = await draw(ids.cube, {
    ...top,
    range: { min: 334.5, max: 434.5 },
    camera: "right",
    clip: { axis: "x", at: 0.3 },
  });
  expect(cut.at(145, 201)).toEqual(near(0x44, 0x01, 0x54));
  expect(cut.notes).toEqual([expect.stringContaining("outside the given `range`")]);
});

test("a picture says when most of the range is hidden inside", async () => {
  const nodal = { temperature: (...at) => (at.slice(0, 3).every((along) => along === 0.5) ? 900 : 300) };
  const { id } = await server.admin.upload("core.e", readFileSync(writeExodusCube(scratch(), { nodal })));
  expect((await draw(id)).notes).toEqual([expect.stringContaining("shows only 300 to 300")]);
  expect((await draw(id, { clip: { axis: "x" } })).notes).toBeUndefined();
});

test("a difference is coloured about zero, and derives from both runs", async () => {
  const picture = await draw(ids.warmer, { minus: ids.cube, camera: "top" });
  expect(picture.range).toEqual({ min: 0, max: 8 });
  expect(picture.at(200, 201)[0]).toBeGreaterThan(picture.at(200, 201)[2] + 60);
  expect(picture.artifacts[0].derivedFrom).toEqual([ids.warmer, ids.cube]);
});

test.each([
  ["cube", { variable: "energy" }, "one number for the whole mesh"],
  ["cube", { clip: { axis: "z", at: 7 } }, "runs from 0 to 1 along z"],
  ["cube", { blocks: ["lid"] }, 'no block \\"lid\\"'],
  ["cube", { storey: "Level 1" }, "storey"],
  ["block", { storey: "Attic" }, "It has Level 1, Level 2"],
  ["block", { types: ["IfcBeam"] }, "no shapes of the type IfcBeam"],
  ["block", { highlight: ["nothing"] }, "No element of this model has the GlobalId"],
])("a picture of the %s refuses %j", async (name, options, message) => {
  await expect(draw(ids[name], options)).rejects.toThrow(
    new RegExp(`400.*${RegExp.escape(message).replaceAll("\\\\", "\\\\?")}`),
  );
});

test("a plan cuts a storey's walls, and marks the chosen ones", async () => {
  const [[wall]] = await query("select global_id from e where name = 'Wall 2.2'", { artifactId: ids.block, as: "e" });
  const options = { plan: true, storey: "level 2", types: ["wall", "IfcSlab"] };
  const [plain, marked] = [await draw(ids.block, options), await draw(ids.block, { ...options, highlight: [wall] })];
  expect(plain).toMatchObject({ storey: "Level 2", elements: 4 });
  expect([plain.at(200, 146), plain.at(200, 100)]).toEqual([near(0x3d, 0x44, 0x42), near(0xf5, 0xf5, 0xf2)]);
  expect(marked.at(200, 146)).toEqual(near(0x3d, 0x86, 0xff));
});

test("two versions of a model are told apart, in the picture and for the viewer", async () => {
  const picture = await draw(ids.revised, { minus: ids.block });
  expect(picture.changeCounts).toEqual({ added: 1, removed: 1, moved: 1, changed: 1 });
  expect(picture.changes.map(({ name, change, details }) => [name, change, ...details]).sort()).toEqual([
    ["Ground slab", "changed", "name: Slab 1 → Ground slab"],
    ["Partition", "added"],
    ["Wall 1.2", "moved", "moved by (0, 0.5, 0) m"],
    ["Wall 2.3", "removed"],
  ]);
  expect(picture.count((red, green, blue) => red > 2 * green && red > 2 * blue)).toBeGreaterThan(500);
  const packet = decodePacket(
    await (await readView(server.admin, ids.revised, "ifc-changes", { minus: ids.block })).arrayBuffer(),
  );
  expect([packet.changes.length, packet.removed.length]).toEqual([4, 12 * 9]);
});

test("a comparison needs access to both files, which a link to one does not give", async () => {
  const other = await server.admin.addUser();
  const own = await other.upload("own.e", readFileSync(cubePath));
  const token = new URL(own.publicUrl).searchParams.get("token");
  const asked = { variable: "temperature", minus: ids.cube };
  expect((await readView(other, own.id, "mesh-range", asked)).status).toBe(404);
  expect((await readView(server.anonymous, own.id, "mesh-range", { ...asked, token })).ok).toBe(false);
  expect(await (await readView(server.admin, ids.warmer, "mesh-range", asked)).json()).toEqual({
    range: { min: 0, max: 8 },
  });
});

test.each(["cube", "block"])("the %s has a thumbnail on no background", async (name) => {
  const image = sharp(await (await readView(server.admin, ids[name], "thumbnail")).bytes());
  const alpha = (await image.stats()).channels[3];
  expect([alpha.min, alpha.max, alpha.mean > 40]).toEqual([0, 255, true]);
});

test("a mesh is three tables", async () => {
  const source = (table, step) => ({ artifactId: ids.cube, as: "t", table, step });
  expect(
    await query("select id, x, temperature, disp_magnitude from t order by id desc limit 1", source(undefined, 1)),
  ).toEqual([[27, 1, 411, 0.25]]);
  const means =
    "select block_name, round(sum(size), 9), round(sum(size * temperature), 9), max(stress_xx) from t group by 1";
  expect(await query(means, source("elements"))).toEqual([["cube", 1, 411, 14]]);
  expect(await query("select * from t where step = 2", source("globals"))).toEqual([[2, 0.2, 4]]);
});

test("pieces are joined under the name of the whole, and a missing one is named", async () => {
  const artifactIds = [];
  for (const { fileName, path } of splitExodus(await readExodus(cubePath), 4, scratch)) {
    artifactIds.push((await server.admin.upload(fileName, readFileSync(path))).id);
  }
  await expect(tool("join_results", { artifactIds: artifactIds.toSpliced(2, 1) })).rejects.toThrow(
    /400.*out\.e\.4\.2 is missing/,
  );
  const { artifacts } = await tool("join_results", { artifactIds });
  expect(artifacts).toMatchObject([{ fileName: "out.e", kind: "exodus", derivedFrom: artifactIds }]);
  expect(await tool("inspect_artifact", { artifactId: artifacts[0].id })).toMatchObject({
    nodes: 27,
    exteriorFaces: 24,
  });
});

test("a zipped model is read as a model, with no word about encodings", async () => {
  const { id, kind } = await server.admin.upload("block.IFCZIP", await makeZip({ "block.ifc": block }));
  const { products, notes = [] } = await tool("inspect_artifact", { artifactId: id });
  expect([kind, products, notes]).toEqual(["ifc", 29, []]);
  expect(await (await readView(server.admin, id, "encoding")).json()).toMatchObject({ isValid: true });
});

test("a model's names follow the encoding that is chosen for it, in its tables too", async () => {
  const { id } = await server.admin.upload("latin1.ifc", Buffer.from(block.replace("Wall 1.1", "Träger"), "latin1"));
  const found = (selectors) => tool("inspect_artifact", { artifactId: id, search: "ger", ...selectors });
  expect((await found()).notes[0]).toContain("another encoding");
  expect((await found({ encoding: "windows-1252" })).elements).toMatchObject([{ name: "Träger" }]);
  expect(await query("select name from e where name like '%ger'", { artifactId: id, as: "e" })).toEqual([["Träger"]]);
});
