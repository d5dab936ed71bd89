import { localPathOf } from "@/lib/artifacts/open-artifact";
import { defineInspector } from "../inspector";
import { inspectPages } from "../reading/inspect-pages";
import { openReading } from "../reading/open-reading";
import { offset, page, search } from "../selectors";
import { modelImageOf } from "./model-image";
import { imageTextRecipe } from "./text-recipe";

export const imageInspector = defineInspector({
  selectors: { offset, search, page },
  async inspect(artifact, selectors, context) {
    const { services, signal, showImage } = context;
    const path = await localPathOf(services, artifact);
    const facts = await services.workers.run("describeImage", { path }, { signal });
    const reading = await openReading(services, artifact, imageTextRecipe);
    const read = await inspectPages({ ...reading, summary: { pages: 1, ...reading.summary } }, selectors, context);
    showImage?.(await modelImageOf(services, artifact, signal, selectors.page));
    return { format: "image", ...facts, ...read };
  },
});
