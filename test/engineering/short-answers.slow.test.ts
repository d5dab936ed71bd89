import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { hasSamples, samplePath } from "@/test/support/samples";
import { useTestServer } from "@/test/support/test-server";

const MAX_CALLS = 4;
const MAX_TOKENS = 4000;
/** JSON full of numbers and ids takes more tokens than prose. */
const CHARACTERS_PER_TOKEN = 2.5;

/** Each job begins with the overview, as a model would, and all its results together must be short. */
describe.skipIf(!hasSamples)("with the tools alone, briefly:", () => {
  const server = useTestServer();
  const house = () => readFileSync(samplePath("ifc/duplex.ifc"), "latin1");

  async function begin(fileName, content) {
    const artifactId = (await server.admin.upload(fileName, content)).id;
    const sizes = [];
    async function call(name, input) {
      const result = await server.admin.tool(name, input);
      const asModelsGetIt = { ...result, artifacts: result.artifacts?.map(({ id, fileName }) => ({ id, fileName })) };
      expect(sizes.push(JSON.stringify(asModelsGetIt).length / CHARACTERS_PER_TOKEN)).toBeLessThanOrEqual(MAX_CALLS);
      expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(MAX_TOKENS);
      return result;
    }
    await call("inspect_artifact", { artifactId });
    return { artifactId, call };
  }

  test("a take-off by storey into a spreadsheet", async () => {
    const { artifactId, call } = await begin("duplex.ifc", house());
    const { rows, artifacts } = await call("query_data", {
      sql: "select storey, type, count(*) as count, round(sum(volume), 3) as m3 from e where volume > 0 and type <> 'IfcSpace' group by all",
      sources: [{ artifactId, as: "e" }],
      saveAs: "take-off.xlsx",
    });
    const slabs = rows.filter(([, type]) => type === "IfcSlab").reduce((sum, row) => sum + row[3], 0);
    expect([slabs, artifacts[0].fileName]).toEqual([expect.closeTo(125.33, 2), "take-off.xlsx"]);
  });

  test("the slabs' volume, which the exporter wrote for only some of them", async () => {
    const { id } = await server.admin.upload("duplex.ifc", house());
    const { fromShapes, notes } = await server.admin.tool("inspect_artifact", { artifactId: id, type: "IfcSlab" });
    expect(fromShapes).toMatchObject({ volumeM3: expect.closeTo(125.33, 2), elements: 21, notClosed: 0 });
    expect(notes[0]).toContain("not all 21");
  });

  test("doors without a fire rating", async () => {
    const { artifactId, call } = await begin("house.ifc", readFileSync(samplePath("ifc/fzk_haus.ifc")));
    const { rows } = await call("query_data", {
      sql: "select name, storey from e where type = 'IfcDoor' and global_id not in (select global_id from p where name = 'FireRating' and value is not null)",
      sources: [
        { artifactId, as: "e" },
        { artifactId, as: "p", table: "properties" },
      ],
    });
    expect(rows).toHaveLength(5);
  });

  test("what changed between two versions", async () => {
    const before = (await server.admin.upload("before.ifc", house())).id;
    // The placement of one wall, a quarter of a metre farther along x.
    const follow = (text, id) => new RegExp(`^#${id}=.*`, "m").exec(text)[0];
    const references = (line) => [...line.matchAll(/[(,]#(\d+)/g)].map(([, id]) => id);
    const text = house();
    const placement = references(follow(text, references(follow(text, 3797))[1])).at(-1);
    const point = follow(text, references(follow(text, placement))[0]);
    const { artifactId, call } = await begin(
      "after.ifc",
      text.replace(
        point,
        point.replace(/(?<=\(\()[^,]+/, (x) => Number(x) + 0.25),
      ),
    );
    const { rows } = await call("query_data", {
      sql: "select global_id, round(a.min_x - b.min_x, 3) from a full join b using (global_id) where a.min_x is distinct from b.min_x and a.type like 'IfcWall%'",
      sources: [
        { artifactId, as: "a" },
        { artifactId: before, as: "b" },
      ],
    });
    expect(rows).toEqual([["2O2Fr$t4X7Zf8NOew3FNtn", 0.25]]);
    const { changes } = await call("render_view", { artifactId, minus: before, width: 400 });
    expect(changes).toContainEqual(
      expect.objectContaining({ globalId: rows[0][0], details: ["moved by (0.25, 0, 0) m"] }),
    );
  });

  test("the mean of a block, and a profile through a wall", async () => {
    const { artifactId, call } = await begin("mug.e", readFileSync(samplePath("exodus/mug.e")));
    const { mean, range } = await call("inspect_artifact", { artifactId, variable: "convected", block: 76 });
    const sources = [{ artifactId, as: "e", table: "elements" }];
    const { rows } = await call("query_data", {
      sql: "select sum(size * convected) / sum(size) from e where block_id = 76",
      sources,
    });
    expect([mean, mean > range.min && mean < range.max]).toEqual([expect.closeTo(rows[0][0], 10), true]);
    const { line } = await call("inspect_artifact", {
      artifactId,
      variable: "diffused",
      line: { from: [2.01, 0, 0], to: [2.24, 0, 0] },
    });
    expect(line.filter(({ value }) => value > 0)).toHaveLength(21);
  });
});
