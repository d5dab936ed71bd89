import { z } from "zod";
import { modelOptions, presetOf } from "../model-options";
import { definePicture } from "../picture";
import { label } from "../selectors";
import { openIfcFiles, otherVersionOf } from "./renditions";

const names = (most: number) => z.array(z.string().max(100)).min(1).max(most).optional();

export const ifcPicture = definePicture({
  options: {
    storey: label.describe("IFC: only this storey."),
    types: names(100).describe('IFC: only these classes, such as "IfcWall".'),
    highlight: names(2000).describe("IFC: marks the elements with these GlobalIds."),
    ...modelOptions,
  },
  async draw(artifact, { camera, minus, ...options }, { services, signal, input, outputPath, width, height }) {
    const other = minus === undefined ? undefined : await input(minus);
    const request = {
      ...options,
      minus: other && { ...(await otherVersionOf(services, other)), fileName: other.fileName },
      ...(await openIfcFiles(services, artifact)),
      fileName: artifact.fileName,
      camera: presetOf(camera),
    };
    return services.workers.run("drawIfc", { ...request, outputPath, width, height }, { signal });
  },
});
