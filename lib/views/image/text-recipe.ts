import type { TextRecipe } from "../reading/open-reading";

export const imageTextRecipe: TextRecipe = ({ workers }) => ({
  name: "image-text-1",
  make: ({ sourcePath: path, outputPath }) => workers.run("writeImageText", { path, outputPath }),
});
