import { localPathOf } from "@/lib/artifacts/open-artifact";
import { storable } from "@/lib/formats/text/text-parts";
import type { View } from "../view";
import { archiveInspector } from "./inspector";
import { archiveRoutes } from "./routes";

export const archiveView = {
  inspector: archiveInspector,
  routes: archiveRoutes,
  async text(services, artifact) {
    const request = { path: await localPathOf(services, artifact), offset: 0, limit: Infinity };
    const { entries, notes: doubts = [] } = await services.workers.run("listArchive", request);
    const notes = ["Only the names of the files in this archive were read.", ...doubts];
    return { notes, parts: [{ text: storable(entries.map(({ name }) => name).join("\n")) }] };
  },
} satisfies View;
