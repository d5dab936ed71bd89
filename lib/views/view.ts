import type { Artifact } from "@/lib/artifacts/artifact";
import type { Services } from "@/lib/platform/services";
import type { FileText } from "./file-text";
import type { Inspector } from "./inspector";
import type { Picture } from "./picture";
import type { TextRecipe } from "./reading/open-reading";
import type { Tables } from "./tables";
import type { ViewRoute } from "./view-route";

/**
 * All that the server does for a format. Each folder here exports one, and `archive/view.ts` is the smallest. Write
 * `satisfies View`, so that the types of its routes reach its viewer.
 */
export type View = {
  /** What `inspect_artifact` tells of the file. */
  inspector: Inspector;
  /** What `render_view` draws of it. */
  picture?: Picture;
  /** All its words, for search. The first call may take minutes, as for OCR; later ones read what that kept. */
  text?(services: Services, artifact: Artifact): Promise<FileText>;
  /** For a format read as a document: how. Its viewer and an attachment in a prompt then get the text and its notes. */
  textRecipe?: TextRecipe;
  /** What its viewer fetches. */
  routes?: ViewRoute[];
  /** What `query_data` reads of it. */
  tables?: Tables;
  /** Writes a WebP picture that fits a square of `size` pixels. */
  thumbnail?(
    services: Services,
    artifact: Artifact,
    file: { path: string; outputPath: string; size: number },
  ): Promise<unknown>;
};
