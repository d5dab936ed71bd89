import { extensionOf } from "@/lib/contract/file-names";
import { formatOf, type NamedFile } from "@/lib/contract/format-of";
import type { FormatIcon } from "@/lib/contract/formats";
import { AppError } from "@/lib/errors";

const DOCUMENT = "Use generate_document.";
const WORKBOOK = "Use generate_spreadsheet.";

const adviceByIcon: Partial<Record<FormatIcon, string>> = {
  document: DOCUMENT,
  pdf: DOCUMENT,
  table: WORKBOOK,
  archive: "Use generate_zip.",
  image: "Use generate_image or generate_chart, or write an .svg file.",
  audio: "Use generate_audio.",
  video: "Use generate_video.",
};

/** Binary formats that people ask for by name, whether or not Vitrine reads them. */
const adviceByExtension: [RegExp, string][] = [
  [/^(doc|odt|pages|epub|ppt|pptx|pptm|ppsx|odp)$/, DOCUMENT],
  [/^(xls|xlsb|ods|numbers)$/, WORKBOOK],
  [/^(rar|bz2|xz|zst)$/, "Use generate_zip."],
  [/^(heic|psd|ogg|opus|aac|webm|mkv|avi|glb|dwg|ifczip|parquet|sqlite|exe|dll|ttf|otf|woff2?)$/, ""],
];

/** How the formats begin that have a form in text, although they are not edited as text. */
const textOpenings: [extension: RegExp, opening: RegExp][] = [
  [/^(ifc|step|stp)$/, /^\s*ISO-10303-21/i],
  [/^(iges|igs)$/, /^.{72}S/],
  [/^stl$/, /^\s*solid/i],
  [/^obj$/, /^[ \t]*v\s/m],
  [/^ply$/, /^ply/],
  [/^vtk$/, /^# vtk/i],
  [/^(vt[pusri]|pv[dt]\w?)$/, /<VTKFile/],
  [/^dxf$/, /^[ \t]*SECTION/m],
  [/^gltf$/, /"asset"/],
  [/^msh$/, /\$MeshFormat/],
  [/^rtf$/, /^\{\\rtf/],
];

/** Refuses to save text under a name or type that promises another format, which would give a file that nothing opens. */
export function requireTextFormat(file: NamedFile, text: string) {
  const extension = extensionOf(file.fileName);
  const refusal = (reason: string) => new AppError("invalid_request", `"${file.fileName}" ${reason}`);
  const opening = textOpenings.find(([name]) => name.test(extension))?.[1];
  if (opening?.test(text)) return;
  if (opening)
    throw refusal(`would not open, since this is not the text of a .${extension} file. Name it .txt or .md.`);

  const format = formatOf(file);
  const byFormat = format && !format.isText ? (adviceByIcon[format.icon] ?? "") : undefined;
  const advice = adviceByExtension.find(([name]) => name.test(extension))?.[1] ?? byFormat;
  if (advice === undefined) return;
  throw refusal(`cannot be made from text, and would not open. ${advice || "Name it .txt or .md."}`);
}
