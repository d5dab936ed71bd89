import type { ArtifactKind } from "./artifact";
import { hasTextName } from "./code-languages";
import { exodusExtensions, isExodusPiece } from "./file-names";

export type FormatIcon =
  | "archive"
  | "audio"
  | "building"
  | "code"
  | "diagram"
  | "document"
  | "image"
  | "json"
  | "mesh"
  | "pdf"
  | "table"
  | "video";

export type Format = {
  /** What a card calls the file. Without it, the card shows the extension. */
  label?: string;
  icon: FormatIcon;
  extensions: readonly string[];
  /** For names that an extension cannot describe. */
  matchesName?(fileName: string): boolean;
  /** Asked only when the name says nothing. */
  mediaTypes?: RegExp;
  /** The kind of an upload with such a name. Default `file`. */
  kind?: ArtifactKind;
  /** The folder of `lib/views` that reads it. Without one, it is read as text if it holds any. */
  view?: string;
  /** Its bytes are text that a person can edit and compare. */
  isText?: true;
  /** Its view has `thumbnail`. */
  hasThumbnail?: true;
};

const OFFICE = "application/vnd.openxmlformats-officedocument";

/** Every format that Vitrine knows. Where two rows fit a file, the earlier one wins. `formatOf` picks the row. */
const table = {
  exodus: {
    label: "Exodus",
    icon: "mesh",
    extensions: exodusExtensions,
    matchesName: isExodusPiece,
    kind: "exodus",
    view: "mesh",
  },
  mesh: {
    icon: "mesh",
    extensions: ["stl", "vtk", "vtp", "vtu", "vts", "vtr", "vti", "obj", "ply", "glb"],
    mediaTypes: /^model\/(x[-.]|vnd\.)?(stl|obj|ply|gltf-binary|vt[kpu]|exodus)/,
    kind: "visualization",
    view: "mesh",
  },
  ifc: { icon: "building", extensions: ["ifc", "ifczip"], kind: "ifc", view: "ifc" },
  cad: {
    icon: "mesh",
    extensions: ["step", "stp", "iges", "igs"],
    mediaTypes: /^model\/(step|iges)$/,
    kind: "visualization",
    view: "mesh",
  },
  mermaid: { label: "Diagram", icon: "diagram", extensions: ["mmd", "mermaid"], kind: "mermaid", isText: true },
  pdf: {
    icon: "pdf",
    extensions: ["pdf"],
    mediaTypes: /^application\/pdf$/,
    kind: "pdf",
    view: "pdf",
    hasThumbnail: true,
  },

  workbook: {
    icon: "table",
    extensions: ["xlsx", "xlsm", "xltx"],
    mediaTypes: new RegExp(`^${OFFICE}.spreadsheetml`),
    view: "table",
  },
  csv: {
    icon: "table",
    extensions: ["csv", "tsv", "tab"],
    mediaTypes: /^(text|application)\/(csv|tab-separated-values)$/,
    view: "table",
    isText: true,
  },

  docx: {
    icon: "document",
    extensions: ["docx", "docm", "dotx"],
    mediaTypes: new RegExp(`^${OFFICE}.wordprocessingml`),
    view: "text",
  },
  html: { icon: "code", extensions: ["html", "htm"], mediaTypes: /^text\/html$/, isText: true },
  zip: {
    icon: "archive",
    extensions: ["zip", "jar", "whl"],
    mediaTypes: /^application\/(x-)?zip(-compressed)?$/,
    view: "archive",
  },
  otherArchive: { icon: "archive", extensions: ["tar", "gz", "tgz", "7z"] },

  image: {
    icon: "image",
    extensions: ["png", "jpg", "jpeg", "gif", "webp", "avif"],
    mediaTypes: /^image\/(a?png|jpeg|gif|webp|avif)$/,
    view: "image",
    hasThumbnail: true,
  },
  tiff: { icon: "image", extensions: ["tif", "tiff"], mediaTypes: /^image\/tiff$/, view: "image", hasThumbnail: true },
  /** Browsers draw these, and the server's image library does not. */
  bitmap: { icon: "image", extensions: ["bmp", "ico"], mediaTypes: /^image\/(bmp|x-icon|vnd\.microsoft\.icon)$/ },
  svg: { icon: "image", extensions: ["svg"], mediaTypes: /^image\/svg\+xml$/, isText: true },

  json: {
    icon: "json",
    extensions: ["json", "geojson", "ipynb"],
    mediaTypes: /^application\/(.*\+)?json$/,
    isText: true,
  },
  markdown: { icon: "document", extensions: ["md", "markdown"], mediaTypes: /^text\/(x-)?markdown$/, isText: true },
  // Before video, because browsers label TypeScript sources as MPEG transport streams.
  text: {
    icon: "code",
    extensions: [],
    matchesName: hasTextName,
    mediaTypes: /^text\/|^application\/(x-)?(.*\+)?(xml|yaml|toml|sql|javascript|sh|ndjson)$/,
    isText: true,
  },
  audio: { icon: "audio", extensions: ["mp3", "wav", "flac", "m4a"], mediaTypes: /^audio\// },
  video: { icon: "video", extensions: ["mp4", "mov"], mediaTypes: /^video\// },
} as const satisfies Record<string, Format>;

export type FormatName = keyof typeof table;
export type ViewName = Extract<(typeof table)[FormatName], { view: string }>["view"];
export type NamedFormat = Format & { name: FormatName; view?: ViewName };

export const formats = Object.entries(table).map(([name, format]) => ({ name, ...format })) as NamedFormat[];
