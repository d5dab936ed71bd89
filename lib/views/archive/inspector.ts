import { localPathOf } from "@/lib/artifacts/open-artifact";
import { defineInspector } from "../inspector";
import { limit, offset, search } from "../selectors";

const MAX_ENTRIES = 200;

export const archiveInspector = defineInspector({
  selectors: { offset, limit, search },
  async inspect(artifact, { offset = 0, limit = 100, search }, { services, signal }) {
    const request = {
      path: await localPathOf(services, artifact),
      offset,
      limit: Math.min(limit, MAX_ENTRIES),
      search,
    };
    return { format: "archive", offset, ...(await services.workers.run("listArchive", request, { signal })) };
  },
});
