import { ensureRendition, localPathOfRendition } from "@/lib/artifacts/renditions";
import { ifcTableColumns } from "@/lib/contract/ifc-tables";
import type { IfcFiles } from "@/lib/formats/ifc/solids";
import type { Tables } from "../tables";
import { ifcIndex, openIfcFiles, openIfcIndex } from "./renditions";

export const ifcTables: Tables = {
  list: async () => Object.entries(ifcTableColumns).map(([name, columns]) => ({ name, columns })),
  async open(artifact, { table }, { services }) {
    const { workers } = services;
    // Properties need no shapes, which take far longer to build.
    const files =
      table === "elements" ? await openIfcFiles(services, artifact) : await openIfcIndex(services, artifact);
    const rendition = await ensureRendition(services, artifact, {
      name: table === "elements" ? "ifc-elements-2" : "ifc-properties-1",
      options: ifcIndex(services, artifact).options,
      make: ({ outputPath }) =>
        "solidsPath" in files
          ? workers.run("writeIfcElements", { ...(files as IfcFiles), outputPath })
          : workers.run("writeIfcProperties", { ...files, outputPath }),
    });
    return { parquetPath: await localPathOfRendition(services, rendition), ...rendition.summary };
  },
};
