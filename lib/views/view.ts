import type { Artifact } from "@/lib/artifacts/artifact";
import type { Services } from "@/lib/platform/services";
import type { Inspector } from "./inspector";
import type { ViewRoute } from "./view-route";

/** All that the server does for a format. Each folder here exports one, and `archive/view.ts` is the smallest. */
export type View = {
  /** What `inspect_artifact` tells of the file. */
  inspector: Inspector;
  /** What its viewer fetches. */
  routes?: ViewRoute[];
  /** Writes a WebP picture that fits a square of `size` pixels. */
  thumbnail?(
    services: Services,
    artifact: Artifact,
    file: { path: string; outputPath: string; size: number },
  ): Promise<unknown>;
};
