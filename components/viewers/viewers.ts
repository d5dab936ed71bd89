import type { ArtifactMetadata } from "@/lib/contract/artifact";
import { isDocx, isHtml, isTable, isZip } from "@/lib/contract/document-types";
import { drawnFormatOf } from "@/lib/contract/formats";
import { isAudio, isChart, isImage, isVideo } from "./media-types";
import { showsAsJson, showsAsMarkdown, showsAsText } from "./text-types";
import type { Viewer } from "./viewer";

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
    accepts: (artifact) => drawnFormatOf(artifact) === "mesh",
    preview: "fixed",
    load: async () => (await import("./mesh/mesh-viewer")).default,
  },
  {
    name: "ifc",
    accepts: (artifact) => drawnFormatOf(artifact) === "ifc",
    preview: "fixed",
    load: async () => (await import("./ifc/ifc-viewer")).default,
  },
  {
    name: "mermaid",
    accepts: (artifact) => drawnFormatOf(artifact) === "mermaid",
    preview: "fixed",
    load: async () => (await import("./mermaid/mermaid-viewer")).default,
  },
  {
    name: "pdf",
    accepts: (artifact) => drawnFormatOf(artifact) === "pdf",
    preview: "fixed",
    load: async () => (await import("./pdf/pdf-viewer")).default,
  },
  // Documents and tables.
  {
    name: "table",
    accepts: isTable,
    preview: "content",
    load: async () => (await import("./table/table-viewer")).default,
  },
  { name: "docx", accepts: isDocx, preview: "fixed", load: async () => (await import("./docx/docx-viewer")).default },
  {
    name: "archive",
    accepts: isZip,
    preview: "content",
    load: async () => (await import("./archive/archive-viewer")).default,
  },
  { name: "html", accepts: isHtml, preview: "fixed", load: async () => (await import("./html/html-viewer")).default },
  // Pictures, video and sound.
  {
    name: "chart",
    accepts: isChart,
    preview: "fixed",
    load: async () => (await import("./chart/chart-viewer")).ChartViewer,
  },
  {
    name: "image",
    accepts: isImage,
    preview: "content",
    load: async () => (await import("./image/image-viewer")).default,
  },
  {
    name: "media",
    accepts: (artifact) => isVideo(artifact) || isAudio(artifact),
    preview: "content",
    keepsPlaying: true,
    load: async () => (await import("./media/media-viewer")).default,
  },
  // Any other text comes last.
  {
    name: "json",
    accepts: showsAsJson,
    preview: "content",
    load: async () => (await import("./json/json-viewer")).default,
  },
  {
    name: "markdown",
    accepts: showsAsMarkdown,
    preview: "content",
    load: async () => (await import("./markdown/markdown-viewer")).default,
  },
  {
    name: "code",
    accepts: showsAsText,
    preview: "content",
    load: async () => (await import("./code/code-viewer")).default,
  },
];

export function findViewer(artifact: ArtifactMetadata): Viewer | undefined {
  return viewers.find((viewer) => viewer.accepts(artifact));
}
