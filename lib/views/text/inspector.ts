import { textFileOf } from "../encoding";
import { defineInspector } from "../inspector";
import { offset, search } from "../selectors";

const PAGE_CHARACTERS = 20_000;

export const textInspector = defineInspector({
  selectors: { offset, search },
  async inspect(artifact, { offset, search }, { services, signal }) {
    const request = { ...(await textFileOf(services, artifact)), offset, maxCharacters: PAGE_CHARACTERS };
    const page = search
      ? await services.workers.run("searchText", { ...request, search }, { signal })
      : await services.workers.run("readText", request, { signal });
    return { format: "text", ...page };
  },
});
