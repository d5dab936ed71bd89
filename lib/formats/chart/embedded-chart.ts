import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { deflateSync, inflateSync } from "node:zlib";
import sharp from "sharp";
import { type Chart, chartSchema } from "@/lib/contract/chart";
import { AppError } from "@/lib/errors";

const MAX_CHART_BYTES = 20 * 2 ** 20;

/** A chart's picture carries what it shows as XMP, so that one file serves documents, channels and the live viewer. */
export function chartToXmp(chart: Chart) {
  const packed = deflateSync(JSON.stringify(chart)).toString("base64");
  return [
    '<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">',
    `<rdf:Description rdf:about="" xmlns:vitrine="urn:vitrine:chart:1"><vitrine:chart>${packed}</vitrine:chart></rdf:Description>`,
    "</rdf:RDF></x:xmpmeta>",
  ].join("");
}

export async function readEmbeddedChart({ path }: { path: string }): Promise<Chart> {
  try {
    // Not by its path: a worker that has read an image refuses to load SVG files.
    const picture = await buffer(createReadStream(path, { end: MAX_CHART_BYTES }));
    const { format, xmp } = await sharp(picture).metadata();
    const packed = /<vitrine:chart>([^<]+)/.exec(String(format === "svg" ? picture : xmp))?.[1] ?? "";
    const json = inflateSync(Buffer.from(packed, "base64"), { maxOutputLength: MAX_CHART_BYTES });
    return chartSchema.parse(JSON.parse(json.toString()));
  } catch (cause) {
    throw new AppError("unreadable_file", "This picture holds no chart data.", { cause });
  }
}
