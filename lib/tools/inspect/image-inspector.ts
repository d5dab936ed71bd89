import { readFile } from "node:fs/promises";
import { localPathOf } from "@/lib/artifacts/open-artifact";
import { isRasterImage } from "@/lib/contract/document-types";
import type { Inspector } from "./inspector";

/** Vision models scale larger pictures down, and some local ones read only these two formats. */
const FOR_MODELS = { formats: ["jpeg", "png"], maxBytes: 3_000_000, maxEdge: 1568 };

export const imageInspector: Inspector = {
  accepts: isRasterImage,
  async inspect(artifact, _selectors, { services, signal, showImage }) {
    const path = await localPathOf(services, artifact);
    const facts = await services.workers.run("describeImage", { path }, { signal });
    if (showImage) {
      const { contentType, converted } = await services.workers.run(
        "fitImage",
        { path, rules: FOR_MODELS },
        { signal },
      );
      showImage({ contentType, bytes: converted?.bytes ?? (await readFile(path)) });
    }
    return { format: "image", ...facts };
  },
};
