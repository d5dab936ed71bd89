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
  | "mail"
  | "mesh"
  | "pdf"
  | "slides"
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
  /** For a format without a view: what to do instead, said when the file holds no text. */
  advice?: string;
  /** Its bytes are text that a person can edit and compare. */
  isText?: true;
  /** Its view has `thumbnail`. */
  hasThumbnail?: true;
};

const SAVE_AS_PNG = "A picture in this format cannot be read here. Save it as PNG or JPEG.";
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
    hasThumbnail: true,
  },
  mesh: {
    icon: "mesh",
    extensions: ["stl", "vtk", "vtp", "vtu", "vts", "vtr", "vti", "obj", "ply", "glb"],
    mediaTypes: /^model\/(x[-.]|vnd\.)?(stl|obj|ply|gltf-binary|vt[kpu]|exodus)/,
    kind: "visualization",
    view: "mesh",
    hasThumbnail: true,
  },
  ifc: { icon: "building", extensions: ["ifc", "ifczip"], kind: "ifc", view: "ifc", hasThumbnail: true },
  cad: {
    icon: "mesh",
    extensions: ["step", "stp", "iges", "igs"],
    mediaTypes: /^model\/(step|iges)$/,
    kind: "visualization",
    view: "mesh",
    hasThumbnail: true,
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
  xls: { icon: "table", extensions: ["xls", "xlt"], mediaTypes: /^application\/vnd\.ms-excel$/, view: "table" },
  ods: {
    icon: "table",
    extensions: ["ods", "ots"],
    mediaTypes: /^application\/vnd\.oasis\.opendocument\.spreadsheet/,
    view: "table",
  },
  parquet: {
    icon: "table",
    extensions: ["parquet"],
    mediaTypes: /^application\/(vnd\.apache\.|x-)parquet$/,
    view: "table",
  },
  jsonLines: {
    icon: "table",
    extensions: ["jsonl", "ndjson"],
    mediaTypes: /^application\/(x-)?(ndjson|jsonl|jsonlines)$/,
    view: "table",
    isText: true,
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
    view: "document",
  },
  pptx: {
    icon: "slides",
    extensions: ["pptx", "pptm", "ppsx", "potx"],
    mediaTypes: new RegExp(`^${OFFICE}.presentationml`),
    view: "document",
    hasThumbnail: true,
  },
  odt: { icon: "document", extensions: ["odt", "ott"], mediaTypes: /opendocument\.text/, view: "document" },
  odp: {
    icon: "slides",
    extensions: ["odp", "otp"],
    mediaTypes: /opendocument\.presentation/,
    view: "document",
    hasThumbnail: true,
  },
  rtf: { icon: "document", extensions: ["rtf"], mediaTypes: /^(text|application)\/rtf$/, view: "document" },
  epub: { icon: "document", extensions: ["epub"], mediaTypes: /^application\/epub\+zip$/, view: "document" },
  email: { label: "E-mail", icon: "mail", extensions: ["eml"], mediaTypes: /^message\/rfc822$/, view: "document" },
  oldOffice: {
    icon: "document",
    extensions: ["doc", "ppt", "pps", "wpd", "vsd", "vsdx", "xps", "pages", "numbers"],
    advice: "This kind of office file cannot be read here. Save it from its program as DOCX, PPTX, XLSX or PDF.",
  },
  outlook: {
    icon: "mail",
    extensions: ["msg", "pst", "ost"],
    advice: "Outlook's own files cannot be read here. Save the message as .eml, or print it to PDF.",
  },
  drawing: {
    icon: "building",
    extensions: ["dwg", "dgn", "rvt", "skp", "sldprt", "sldasm"],
    advice: "This CAD program's own files cannot be read here. Export the sheets as PDF, or the model as IFC or STEP.",
  },
  html: { icon: "code", extensions: ["html", "htm"], mediaTypes: /^text\/html$/, view: "document", isText: true },
  zip: {
    icon: "archive",
    extensions: ["zip", "jar", "whl"],
    mediaTypes: /^application\/(x-)?zip(-compressed)?$/,
    view: "archive",
  },
  otherArchive: {
    icon: "archive",
    extensions: ["tar", "gz", "tgz", "7z", "rar", "bz2", "xz"],
    advice: "Only ZIP archives can be listed here. Unpack this one, and upload its files or a ZIP of them.",
  },

  image: {
    icon: "image",
    extensions: ["png", "jpg", "jpeg", "gif", "webp", "avif"],
    mediaTypes: /^image\/(a?png|jpeg|gif|webp|avif)$/,
    view: "image",
    hasThumbnail: true,
  },
  tiff: { icon: "image", extensions: ["tif", "tiff"], mediaTypes: /^image\/tiff$/, view: "image", hasThumbnail: true },
  heic: {
    icon: "image",
    extensions: ["heic", "heif"],
    mediaTypes: /^image\/hei[cf]/,
    view: "image",
    hasThumbnail: true,
  },
  otherPicture: {
    icon: "image",
    extensions: ["psd", "dng", "cr2", "cr3", "nef", "arw", "emf", "wmf", "jxl", "jp2"],
    advice: SAVE_AS_PNG,
  },
  /** Browsers draw these, and the server's image library does not. */
  bitmap: {
    icon: "image",
    extensions: ["bmp", "ico"],
    mediaTypes: /^image\/(bmp|x-icon|vnd\.microsoft\.icon)$/,
    advice: SAVE_AS_PNG,
  },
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
    mediaTypes: /^text\/|^application\/(x-)?(.*\+)?(xml|yaml|toml|sql|javascript|sh)$/,
    isText: true,
  },
  audio: {
    icon: "audio",
    extensions: ["mp3", "wav", "flac", "m4a"],
    mediaTypes: /^audio\//,
    advice: "This is a recording. To read what is said in it, have it transcribed, or upload a transcript.",
  },
  video: {
    icon: "video",
    extensions: ["mp4", "mov"],
    mediaTypes: /^video\//,
    advice: "This is a video, which cannot be read as text. Have it transcribed, or upload stills from it.",
  },
} as const satisfies Record<string, Format>;

export type FormatName = keyof typeof table;
export type ViewName = Extract<(typeof table)[FormatName], { view: string }>["view"];
export type NamedFormat = Format & { name: FormatName; view?: ViewName };

export const formats = Object.entries(table).map(([name, format]) => ({ name, ...format })) as NamedFormat[];
