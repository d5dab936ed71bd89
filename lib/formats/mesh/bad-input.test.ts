import { readdirSync, readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { isAppError } from "@/lib/errors";
import { stretchedCube, writeExodusCube, writeNetcdf } from "@/test/support/make-exodus";
import { asciiStl, binaryStl, glb, obj } from "@/test/support/make-surfaces";
import { meshFixture, meshFixtures } from "@/test/support/mesh-fixtures";
import { scratchFiles } from "@/test/support/scratch-files";
import { buildSection } from "./build-section";
import { buildSurface } from "./build-surface";
import { inspectMesh } from "./inspect-mesh";
import { openModel } from "./model";

const scratch = scratchFiles();
const fixture = (name) => readFileSync(meshFixture(name).path);
const netcdf = (dimensions, variables = {}) => readFileSync(writeNetcdf(scratch(), dimensions, variables));
const files = {
  ...Object.fromEntries(
    readdirSync(meshFixtures)
      .filter((name) => !/\.(py|json)$/.test(name))
      .map((name) => [name, fixture(name)]),
  ),
  "cube.e": readFileSync(writeExodusCube(scratch(), stretchedCube)),
  "ascii.stl": Buffer.from(asciiStl),
  "binary.stl": binaryStl(),
  "a.obj": Buffer.from(obj),
  "a.glb": await glb(),
};

async function useFully(fileName, content) {
  const file = { path: scratch(content), fileName };
  await inspectMesh(file);
  const model = await openModel(file);
  for (const { name } of model.variables.all.slice(-2)) await inspectMesh({ ...file, variable: name, history: true });
  buildSection(model, { axis: 0, position: 0.1, displacements: [] });
  return buildSurface(model);
}

test.each([
  ["cube.e", 0.1],
  ["cube.e", 0.99],
  ["cubes-cdf5.exo", 0.9],
  ["cubes-netcdf4.exo", 0.9],
  ["tets-4.2-binary.vtk", 0.5],
  ["tets-5.1-ascii.vtk", 0.2],
  ["lz4.vtu", 0.95],
  ["ascii.stl", 0.9],
  ["binary.stl", 0.9],
  ["cone-big.ply", 0.95],
  ["cone-ascii.ply", 0.95],
  ["a.glb", 0.9],
])("%s cut at %f of its length is refused as cut off", async (name, fraction) => {
  await expect(useFully(name, files[name].subarray(0, files[name].length * fraction))).rejects.toThrow(/is cut off/);
});

test.each([
  ["a.exo", binaryStl(), /named .exo, but it is an STL file. Rename it to .stl/],
  ["a.stl", files["cube.e"], /named .stl, but it is an Exodus/],
  ["a.stl", "%PDF-1.7", /not an STL file: it is a PDF/],
  ["grammar.g", "expression: term;", /not an Exodus .* plain text/],
  ["a.e", "version https://git-lfs.github.com/spec/v1", /Git LFS pointer/],
  ["compiled.obj", Buffer.from([0x64, 0x86, 3, 0]), /not a Wavefront OBJ/],
  ["weather.e", netcdf({ latitude: 3 }), /netCDF or HDF5 file, but not an Exodus mesh/],
  ["a.vtu", '<VTKFile type="PUnstructuredGrid"></VTKFile>', /lists other files/],
  ["a.vtk", "", /empty/],
])("%s with other contents is refused by name (%#)", async (name, content, message) => {
  await expect(useFully(name, content)).rejects.toThrow(message);
});

const legacy = (body) => `# vtk DataFile Version 3.0\n\nASCII\nDATASET ${body}\n`;

function compressedPoints(points, header, block) {
  const data = [Buffer.from(Uint32Array.from(header).buffer), block].map((part) => part.toString("base64")).join("");
  const piece = `<Piece NumberOfPoints="${points}"><Points><DataArray type="Float32" format="binary">${data}</DataArray></Points></Piece>`;
  return `<VTKFile type="PolyData" compressor="vtkZLibDataCompressor"><PolyData>${piece}</PolyData></VTKFile>`;
}

function glbWith(json) {
  const text = Buffer.from(JSON.stringify({ asset: { version: "2.0" }, ...json }));
  return Buffer.concat([
    Buffer.from("glTF"),
    Buffer.from(Uint32Array.of(2, 20 + text.length, text.length).buffer),
    Buffer.from("JSON"),
    text,
  ]);
}

const bomb = deflateSync(Buffer.alloc(2 ** 25));

test.each([
  ["a.e", netcdf({ num_dim: 3, num_nodes: 2e9 }), /claims 2,000,000,000 nodes; the limit is/],
  [
    "a.e",
    netcdf({ num_dim: 3, num_nodes: 2e7 }, { coordx: ["double", "num_nodes", []] }),
    /declares 160,000,\d+ bytes/,
  ],
  ["a.stl", binaryStl(4e9), /shorter than its number of triangles/],
  ["a.vtk", legacy("POLYDATA\nPOINTS 20000000 float\n0 0 0"), /declares more data than it holds/],
  ["a.vtk", legacy("STRUCTURED_POINTS\nDIMENSIONS 9999 9999 9999"), /nodes; the limit is/],
  ["a.vtk", legacy("POLYDATA\nPOINTS 1 float\n0 0 0\nLINES 1 3\n2 0 7"), /node that does not exist/],
  ["a.ply", "ply\nformat ascii 1.0\nelement vertex 999999999999\nend_header\n0", /the limit is/],
  ["a.vtp", compressedPoints(1, [1, 12, 0, bomb.length], bomb), /does not unpack to its declared size/],
  ["a.vtp", compressedPoints(1, [1, 2 ** 25, 0, bomb.length], bomb), /does not have the size that the mesh needs/],
  ["a.vtp", '<!DOCTYPE a [<!ENTITY b "bb"><!ENTITY c "&b;&b;">]><VTKFile>&c;</VTKFile>', /not well formed/],
  ["a.vtp", `<VTKFile>${"<a>".repeat(1e5)}</VTKFile>`, /levels of XML/],
  ["a.glb", glbWith({ accessors: [{ count: 1e9, type: "VEC3", componentType: 5126 }] }), /unpacked data; the limit is/],
  ["a.glb", glbWith({ buffers: [{ uri: "other.bin", byteLength: 1 }] }), /other files/],
])("%s with an absurd header or a bomb is refused (%#)", async (name, content, message) => {
  await expect(useFully(name, content)).rejects.toThrow(message);
});

test("a netCDF-4 file cannot read another file through external storage", async () => {
  const other = scratch(Buffer.from(Float64Array.of(42).buffer));
  const content = fixture("external-storage.exo");
  content.write(`${other}\0`, content.indexOf("placeholder"));
  await expect(useFully("a.exo", content)).rejects.toThrow(/cannot be read/);
});

describe("a mutated file is read or refused with a message, never with a crash", () => {
  const replacement = fc.oneof(
    fc.uint8Array({ minLength: 1, maxLength: 4 }),
    fc
      .constantFrom("-1", "0", "7", "99999999999", "1e99", "nan", "0.5", " ", "\n", "\0\0\0\0", "\xff\xff\xff\xff")
      .map((text) => Buffer.from(text, "latin1")),
  );
  const edits = fc.array(
    fc.record({ at: fc.noBias(fc.nat()), replacement, removed: fc.option(fc.nat(6), { freq: 2 }) }),
    { minLength: 1, maxLength: 3 },
  );
  // HDF5 is parsed by a library, not by us.
  const names = Object.keys(files).filter((name) => files[name].toString("latin1", 1, 4) !== "HDF");

  test.each(names)("%s", async (name) => {
    const property = fc.asyncProperty(edits, async (changes) => {
      const content = changes.reduce((bytes, { at, replacement, removed }) => {
        const start = at % bytes.length;
        return Buffer.concat([
          bytes.subarray(0, start),
          replacement,
          bytes.subarray(start + (removed ?? replacement.length)),
        ]);
      }, files[name]);
      const surface = await useFully(name, content).catch((error) => {
        if (!isAppError(error)) throw error;
      });
      if (surface) expect(surface.corners.every((point) => point < surface.nodes.length)).toBe(true);
    });
    await fc.assert(property, { seed: 7, numRuns: Number(process.env.MUTATION_RUNS ?? 60), endOnFailure: true });
  });
});
