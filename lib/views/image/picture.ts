import { localPathOf } from "@/lib/artifacts/open-artifact";
import { definePicture } from "../picture";
import { page } from "../selectors";

export const imagePicture = definePicture({
  options: { page },
  async draw(artifact, { page = 1 }, { services, signal, outputPath, width, height }) {
    const request = { path: await localPathOf(services, artifact), page, outputPath, width, height };
    return { label: `page ${page}`, page, ...(await services.workers.run("drawPicture", request, { signal })) };
  },
});
