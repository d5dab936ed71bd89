import type { ArtifactKind, ArtifactMetadata } from "./artifact";
import { exodusExtensions, extensionOf, mediaTypeOf, meshExtensions } from "./classify-artifact";

export type DrawnFormat = "mesh" | "ifc" | "pdf" | "mermaid";

type Labelled = Pick<ArtifactMetadata, "kind" | "tags" | "fileName" | "contentType">;
type Rules = [DrawnFormat, string[]][];

const kinds: Partial<Record<ArtifactKind, DrawnFormat>> = {
  exodus: "mesh",
  ifc: "ifc",
  pdf: "pdf",
  mermaid: "mermaid",
};

const visualizationTags: Rules = [
  ["mesh", ["exodus", "stl", "vtk"]],
  ["ifc", ["ifc"]],
  ["mermaid", ["mermaid"]],
];

const extensions: Rules = [
  ["mesh", [...exodusExtensions, ...meshExtensions, "vts", "vtr", "vti"]],
  ["ifc", ["ifc"]],
  ["pdf", ["pdf"]],
  ["mermaid", ["mmd", "mermaid"]],
];

const MESH_TYPE = /^model\/(x[-.]|vnd\.)?(stl|obj|ply|gltf-binary|vt[kpu]|exodus)/;

const firstMatch = (rules: Rules, words: string[]) =>
  rules.find(([, selectors]) => words.some((word) => selectors.includes(word.trim().toLowerCase())))?.[0];

/** Which of the drawn formats a file is in. The viewers and `inspect_artifact` both ask here. */
export function drawnFormatOf({ kind, tags, fileName, contentType }: Labelled): DrawnFormat | undefined {
  if (kind === "report") return undefined;
  return (
    kinds[kind] ??
    (kind === "visualization" ? firstMatch(visualizationTags, tags) : undefined) ??
    firstMatch(extensions, [extensionOf(fileName)]) ??
    (MESH_TYPE.test(mediaTypeOf(contentType)) ? "mesh" : undefined)
  );
}
