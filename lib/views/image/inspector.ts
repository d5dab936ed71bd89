import { localPathOf } from "@/lib/artifacts/open-artifact";
import { defineInspector } from "../inspector";
import { modelImageOf } from "./model-image";

export const imageInspector = defineInspector({
  selectors: {},
  async inspect(artifact, _selectors, { services, signal, showImage }) {
    const path = await localPathOf(services, artifact);
    const facts = await services.workers.run("describeImage", { path }, { signal });
    showImage?.(await modelImageOf(services, artifact, signal));
    return { format: "image", ...facts };
  },
});
