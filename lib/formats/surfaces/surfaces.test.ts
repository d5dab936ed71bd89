import { expect, test } from "vitest";
import { asciiStl, binaryStl, glb, obj } from "@/test/support/make-surfaces";
import { scratchFiles } from "@/test/support/scratch-files";
import { inspectMesh } from "../mesh/inspect-mesh";
import { readGlb } from "./read-glb";

const scratch = scratchFiles();
const inspect = (fileName, content) => inspectMesh({ path: scratch(content), fileName });
const flat = { min: [0, 0, 0], max: [1, 2, 0] };

test.each([
  ["ASCII", asciiStl],
  ["upper-case, with a byte-order mark and CRLF", `\ufeff${asciiStl.toUpperCase().replaceAll("\n", "\r\n")}`],
  ["written with spaces in its end words", asciiStl.replace(/end(loop|facet|solid)/g, "end $1")],
  ["written without loops", asciiStl.replace(/(outer |end)loop\n/g, "")],
  ["binary, beginning with solid", binaryStl()],
  ["binary, with a count of zero", binaryStl(0)],
  ["binary, with bytes after the last triangle", Buffer.concat([binaryStl(), Buffer.alloc(7)])],
])("an STL that is %s", async (_, content) => {
  expect(await inspect("a.STL", content)).toMatchObject({ triangles: 1, points: 3, bounds: flat });
});

test("an OBJ may have polygons, continued lines, relative indices and groups", async () => {
  expect(await inspect("a.obj", obj)).toMatchObject({
    triangles: 3,
    bounds: flat,
    parts: [{ name: "square" }, { name: "rest", cells: 2 }],
  });
});

test("a PLY may be a cloud of points, some of them missing", async () => {
  const header =
    "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\nproperty uchar quality\nend_header\n";
  expect(await inspect("a.ply", `${header}0 0 0 7\nnan nan nan 8\n1 2 0 9\n`)).toMatchObject({
    points: 3,
    bounds: flat,
    arrays: [{ name: "quality", range: { min: 7, max: 9 } }],
  });
});

test.each([false, true])("a GLB counts every instance in its place (Draco: %s)", async (compressed) => {
  const content = await glb({ compressed });
  expect(await inspect("a.glb", content)).toMatchObject({
    triangles: 2,
    bounds: { min: [0, 0, 0], max: [expect.closeTo(2), expect.closeTo(4), 5] },
    parts: [{ name: "triangle" }, { name: "large" }],
  });
  expect([...(await readGlb(content)).geometry().colors.subarray(0, 3)]).toEqual([255, 0, 0]);
});

test("a name without a known extension leaves the choice to the contents", async () => {
  expect((await inspect("result", binaryStl())).encoding).toBe("binary STL");
});
