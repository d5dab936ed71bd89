import type { z } from "zod";
import type { Artifact } from "@/lib/artifacts/artifact";
import type { ViewContext } from "./inspector";

export type PictureContext = Pick<ViewContext, "services" | "signal"> & {
  /** Where to write the PNG. */
  outputPath: string;
  /** In pixels, when the caller gave them. */
  width?: number;
  height?: number;
  /** Another artifact that an option names, access-checked. It joins the picture's lineage. */
  input(reference: string): Promise<Artifact>;
};

/** Every field but `label` goes into the tool's result. */
export type Drawn = {
  /** What the picture shows, for its file name: "page 3". */
  label: string;
  notes?: string[];
  [field: string]: unknown;
};

export type Picture<Shape extends z.ZodRawShape = z.ZodRawShape> = {
  /** The optional inputs of `render_view` that this format takes. Any other is refused. Formats share a name's definition. */
  options: Shape;
  draw(artifact: Artifact, options: z.output<z.ZodObject<Shape>>, context: PictureContext): Promise<Drawn>;
};

export const definePicture = <Shape extends z.ZodRawShape>(picture: Picture<Shape>): Picture => picture;
