import path from "node:path";

export const meshFixtures = path.resolve(import.meta.dirname, "../../test/fixtures/meshes");

/** One of the files that VTK and netCDF4 wrote, as the mesh tasks take it. */
export const meshFixture = (fileName) => ({ path: path.join(meshFixtures, fileName), fileName });
