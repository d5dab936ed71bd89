import type { ArtifactKind, ArtifactMetadata } from "./artifact";
import { languageOf } from "./code-languages";
import { extensionOf, mediaTypeOf } from "./file-names";
import { type FormatName, formats, type NamedFormat } from "./formats";

/** A stored artifact has all of these; a file on its way in has only the first two. */
export type NamedFile = Pick<ArtifactMetadata, "fileName"> &
  Partial<Pick<ArtifactMetadata, "contentType" | "kind" | "tags" | "body">>;

/** An agent can say what a file is through its kind, whatever its name. */
const byKind: Partial<Record<ArtifactKind, FormatName>> = {
  exodus: "exodus",
  ifc: "ifc",
  pdf: "pdf",
  mermaid: "mermaid",
};

const byVisualizationTag: [tag: string, FormatName][] = [
  ["exodus", "exodus"],
  ["stl", "mesh"],
  ["vtk", "mesh"],
  ["ifc", "ifc"],
  ["mermaid", "mermaid"],
];

const named = (name: FormatName | undefined) => formats.find((format) => format.name === name);

export function formatByName(fileName: string): NamedFormat | undefined {
  const extension = extensionOf(fileName);
  return formats.find((format) => format.extensions.includes(extension) || format.matchesName?.(fileName));
}

function declaredFormat({ kind, tags = [] }: NamedFile) {
  if (kind !== "visualization") return named(kind && byKind[kind]);
  const words = tags.map((tag) => tag.trim().toLowerCase());
  return named(byVisualizationTag.find(([tag]) => words.includes(tag))?.[1]);
}

/**
 * The one answer to "what is this file?", so that its viewer, its icon and its readers cannot disagree. Its kind
 * decides first, then its name, then its media type. Plain text yields to a media type or a body that says more.
 */
export function formatOf(file: NamedFile): NamedFormat | undefined {
  const declared = declaredFormat(file);
  if (declared) return declared;

  const byName = formatByName(file.fileName);
  const type = mediaTypeOf(file.contentType ?? "");
  const byType = formats.find((format) => format.mediaTypes?.test(type));
  const format = !byName || (byName.name === "text" && byType?.isText) ? byType : byName;
  // A report about `model.ifc` may carry that name, and is still prose.
  const isReport = file.kind === "report";
  if (format && format.name !== "text" && !(isReport && format.kind)) return format;

  if (file.body === "json") return named("json");
  if (format?.name !== "text" && file.body !== "text") return undefined;
  // Every inline text is of the kind `report`, but a script is still code.
  return named(isReport && !languageOf(file.fileName) ? "markdown" : "text");
}

export function hasFormat(file: NamedFile, ...names: FormatName[]): boolean {
  const format = formatOf(file);
  return format !== undefined && names.includes(format.name);
}

/** Pictures that the server can read and scale. */
export const isRasterImage = (file: NamedFile) => formatOf(file)?.view === "image";

/** Pictures that a browser draws as they are. */
export const isBrowserImage = (file: NamedFile) => hasFormat(file, "image", "bitmap", "svg");

/** Going by its labels; what reads it must still expect other bytes. */
export const isPlainText = (file: NamedFile) => formatOf(file)?.isText === true;

/** Its bytes are text in some encoding, or may be. */
export const hasEncoding = (file: NamedFile) =>
  file.body !== "none" && (!formatOf(file) || isPlainText(file) || hasFormat(file, "ifc"));
