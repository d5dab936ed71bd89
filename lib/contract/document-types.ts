import { extensionOf, mediaTypeOf } from "./classify-artifact";

/** Which reader a file needs. The viewers and `inspect_artifact` both ask here, so they cannot disagree. */
export type NamedFile = { fileName: string; contentType?: string };

const OFFICE = "application/vnd.openxmlformats-officedocument";

function fileTest(extensions: string, types: RegExp) {
  const known = new Set(extensions.split(" "));
  return ({ fileName, contentType = "" }: NamedFile) =>
    known.has(extensionOf(fileName)) || types.test(mediaTypeOf(contentType));
}

export const isWorkbook = fileTest("xlsx xlsm xltx", new RegExp(`^${OFFICE}.spreadsheetml`));
const isDelimited = fileTest("csv tsv tab", /^(text|application)\/(csv|tab-separated-values)$/);
export const isTable = (file: NamedFile) => isWorkbook(file) || isDelimited(file);
export const isDocx = fileTest("docx docm dotx", new RegExp(`^${OFFICE}.wordprocessingml`));
export const isZip = fileTest("zip jar whl", /^application\/(x-)?zip(-compressed)?$/);
export const isJson = fileTest("json geojson ipynb", /^application\/(.*\+)?json$/);
export const isMarkdown = fileTest("md markdown", /^text\/(x-)?markdown$/);
export const isHtml = fileTest("html htm", /^text\/html$/);
export const isRasterImage = fileTest("png jpg jpeg gif webp avif tif tiff", /^image\/(png|jpeg|gif|webp|avif|tiff)$/);

/** The most that the `text` view gives at once, and so the largest JSON or HTML file that is shown formatted. */
export const MAX_TEXT_CHARACTERS = 20 * 2 ** 20;
