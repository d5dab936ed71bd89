import type { Tables } from "../tables";
import { meshFileOf } from "./mesh-surface";

export const meshTables: Tables = {
  takesStep: true,
  list: async (artifact, { services, signal }) =>
    services.workers.run("listMeshTables", await meshFileOf(services, artifact), { signal }),
  async open(artifact, choice, { services, signal, scratchPath }) {
    const request = { ...(await meshFileOf(services, artifact)), ...choice, outputPath: scratchPath };
    return { parquetPath: scratchPath, ...(await services.workers.run("writeMeshTable", request, { signal })) };
  },
};
