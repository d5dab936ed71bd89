import type { ArtifactMetadata } from "@/lib/contract/artifact";
import { formatOf, hasFormat, isBrowserImage } from "@/lib/contract/format-of";
import type { FormatName, ViewName } from "@/lib/contract/formats";
import { isChart } from "./chart/is-chart";
import type { Viewer } from "./viewer";

const ofFormat =
  (...names: FormatName[]) =>
  (artifact: ArtifactMetadata) =>
    hasFormat(artifact, ...names);
const ofView = (view: ViewName) => (artifact: ArtifactMetadata) => formatOf(artifact)?.view === view;

/** The first that accepts an artifact shows it. What none accepts gets the download card. */
const viewers: Viewer[] = [
  // Citations come first, whatever file they point at.
  {
    name: "citation",
    accepts: ({ kind, body }) => kind === "reference" || body === "none",
    preview: "content",
    load: async () => (await import("./citation/citation-viewer")).default,
  },
  // Models and diagrams.
  {
    name: "mesh",
    accepts: ofView("mesh"),
    hasPoster: true,
    preview: "fixed",
    load: async () => (await import("./mesh/mesh-viewer")).default,
  },
  {
    name: "ifc",
    accepts: ofView("ifc"),
    hasPoster: true,
    preview: "fixed",
    load: async () => (await import("./ifc/ifc-viewer")).default,
  },
  {
    name: "mermaid",
    accepts: ofFormat("mermaid"),
    preview: "fixed",
    load: async () => (await import("./mermaid/mermaid-viewer")).default,
  },
  {
    name: "pdf",
    accepts: ofFormat("pdf"),
    preview: "fixed",
    load: async () => (await import("./pdf/pdf-viewer")).default,
  },
  // Documents and tables.
  {
    name: "table",
    accepts: ofView("table"),
    preview: "content",
    load: async () => (await import("./table/table-viewer")).default,
  },
  {
    name: "docx",
    accepts: ofFormat("docx"),
    preview: "fixed",
    load: async () => (await import("./docx/docx-viewer")).default,
  },
  {
    name: "document",
    accepts: ofFormat("odt", "rtf", "epub", "email"),
    preview: "fixed",
    load: async () => (await import("./document/document-viewer")).default,
  },
  {
    name: "pages",
    accepts: ofFormat("pptx", "odp", "tiff"),
    preview: "fixed",
    load: async () => (await import("./document/pages-viewer")).default,
  },
  {
    name: "archive",
    accepts: ofFormat("zip"),
    preview: "content",
    load: async () => (await import("./archive/archive-viewer")).default,
  },
  {
    name: "html",
    accepts: ofFormat("html"),
    preview: "fixed",
    load: async () => (await import("./html/html-viewer")).default,
  },
  // Pictures, video and sound.
  {
    name: "chart",
    accepts: isChart,
    preview: "fixed",
    load: async () => (await import("./chart/chart-viewer")).ChartViewer,
  },
  {
    name: "image",
    accepts: (artifact) => isBrowserImage(artifact) || hasFormat(artifact, "heic"),
    preview: "content",
    load: async () => (await import("./image/image-viewer")).default,
  },
  {
    name: "media",
    accepts: ofFormat("video", "audio"),
    preview: "content",
    keepsPlaying: true,
    load: async () => (await import("./media/media-viewer")).default,
  },
  // Any other text comes last.
  {
    name: "json",
    accepts: ofFormat("json"),
    preview: "content",
    load: async () => (await import("./json/json-viewer")).default,
  },
  {
    name: "markdown",
    accepts: ofFormat("markdown"),
    preview: "content",
    load: async () => (await import("./markdown/markdown-viewer")).default,
  },
  {
    name: "code",
    accepts: ofFormat("text"),
    preview: "content",
    load: async () => (await import("./code/code-viewer")).default,
  },
];

export function findViewer(artifact: ArtifactMetadata): Viewer | undefined {
  return viewers.find((viewer) => viewer.accepts(artifact));
}
