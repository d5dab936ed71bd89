import { localPathOf } from "@/lib/artifacts/open-artifact";
import { definePicture } from "../picture";
import { page, password } from "../selectors";

export const pdfPicture = definePicture({
  options: { page, password },
  async draw(artifact, { page = 1, password }, { services, signal, outputPath, width, height }) {
    const request = { path: await localPathOf(services, artifact), password, page, outputPath, width, height };
    return { label: `page ${page}`, page, ...(await services.workers.run("drawPdfPage", request, { signal })) };
  },
});
