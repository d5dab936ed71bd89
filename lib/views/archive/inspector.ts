import { localPathOf } from "@/lib/artifacts/open-artifact";
import { isZip } from "@/lib/contract/document-types";
import type { Inspector } from "../inspector";

const MAX_ENTRIES = 200;

export const archiveInspector: Inspector = {
  accepts: isZip,
  async inspect(artifact, { offset = 0, limit = 100, search }, { services, signal }) {
    const request = {
      path: await localPathOf(services, artifact),
      offset,
      limit: Math.min(limit, MAX_ENTRIES),
      search,
    };
    return { format: "archive", offset, ...(await services.workers.run("listArchive", request, { signal })) };
  },
};
