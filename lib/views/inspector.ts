import type { z } from "zod";
import type { Artifact } from "@/lib/artifacts/artifact";
import type { Services } from "@/lib/platform/services";

export type ViewContext = {
  services: Services;
  signal: AbortSignal;
  /** Shows a picture to a vision model along with the result. It is not stored. */
  showImage?(image: { bytes: Uint8Array; contentType: string }): void;
};

export type Inspector<Shape extends z.ZodRawShape = z.ZodRawShape> = {
  /** The optional inputs of `inspect_artifact` that this format takes. Any other is refused. */
  selectors: Shape;
  /** The result is bounded, says how to get the rest, and has no field named `artifacts` or `action`. */
  inspect(
    artifact: Artifact,
    selectors: z.output<z.ZodObject<Shape>>,
    context: ViewContext,
  ): Promise<{ format: string }>;
};

export const defineInspector = <Shape extends z.ZodRawShape>(inspector: Inspector<Shape>): Inspector => inspector;
