import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import path from "node:path";
import { serveBytes } from "@/lib/artifacts/blobs/serve-bytes";
import { AppError } from "@/lib/errors";
import { fontFileName } from "@/lib/formats/font-list";
import { route } from "../route";

const families = new Map([
  ["chinese", "Noto Sans SC"],
  ["japanese", "Noto Sans JP"],
  ["korean", "Noto Sans KR"],
]);

export const fontRoutes = [
  route({
    method: "GET",
    path: "/api/fonts/{script}",
    summary: "A `chinese`, `japanese` or `korean` font, for PDFs that embed none",
    access: "public",
    produces: ["font/ttf"],
    async handle({ request, params }) {
      const family = families.get(params.script);
      if (!family) throw new AppError("not_found", `There are fonts only for ${[...families.keys()].join(", ")}.`);
      const { fontFolder } = await import("@/lib/formats/fonts");
      const fileName = fontFileName(family, "400Regular");
      const file = path.join(fontFolder, fileName);
      const { size } = await stat(file);
      return serveBytes(
        request,
        { sizeBytes: size, version: `${fileName}-${size}`, open: async (range) => createReadStream(file, range) },
        { fileName, contentType: "font/ttf" },
      );
    },
  }),
];
