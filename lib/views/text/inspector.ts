import { localPathOf } from "@/lib/artifacts/open-artifact";
import { isDocx } from "@/lib/contract/document-types";
import type { Inspector } from "../inspector";

const PAGE_CHARACTERS = 20_000;

/** Other text is known by its content, not its name: see `inspectUnknown`. */
export const textInspector: Inspector = {
  accepts: isDocx,
  async inspect(artifact, { offset, search }, { services, signal }) {
    const { fileName, contentType } = artifact;
    const path = await localPathOf(services, artifact);
    const request = { path, fileName, contentType, offset, maxCharacters: PAGE_CHARACTERS };
    const page = search
      ? await services.workers.run("searchText", { ...request, search }, { signal })
      : await services.workers.run("readText", request, { signal });
    return { format: "text", ...page };
  },
};
