import type { Readable, Writable } from "node:stream";
import { parse as parseRange } from "range-parser";
import { FastResponse } from "srvx/node";
import { AppError } from "@/lib/errors";
import type { ByteRange } from "@/lib/storage/artifact-storage";
import { FileReader } from "@/lib/storage/file-reader";
import { servingOf } from "./serving-rules";

/** Anything that can be downloaded. */
export type Body = {
  sizeBytes: number;
  /** Changes whenever the bytes do. */
  version: string;
  open(range?: ByteRange): Promise<Readable>;
};

/** One satisfiable range, or nothing where the whole body is to be sent. */
function requestedRange({ headers, method }: Request, sizeBytes: number, etag: string): ByteRange | undefined {
  const header = headers.get("range");
  if (!header || method !== "GET" || (headers.get("if-range") ?? etag) !== etag) return undefined;
  const { type, ranges, code } = parseRange(sizeBytes, header);
  if (type !== "bytes" || code & 1) return undefined;
  if (ranges.length === 0 && code & 2) {
    throw new AppError("range_not_satisfiable", `The range lies outside the file's ${sizeBytes} bytes.`, {
      headers: { "Content-Range": `bytes */${sizeBytes}` },
    });
  }
  return ranges.length === 1 ? ranges[0] : undefined;
}

/** The headers that keep a file from acting as a page of ours. */
export function fileHeaders(label: { fileName: string; contentType: string }, { download = false } = {}) {
  const { contentType, contentDisposition } = servingOf(label, { download });
  // Browsers' PDF viewers refuse to run in a sandbox.
  const isInlinePdf = contentType === "application/pdf" && !download;
  return {
    "Content-Type": contentType,
    "Content-Disposition": contentDisposition,
    "Content-Security-Policy": isInlinePdf
      ? "frame-ancestors 'self'"
      : "sandbox; default-src 'none'; img-src 'self' data:; media-src 'self'; style-src 'unsafe-inline'",
    // Access is checked on every request, so a cached copy must be revalidated.
    "Cache-Control": "private, no-cache, no-transform",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
  };
}

/** Answers GET and HEAD, with validators and one byte range. */
export async function serveBytes(
  request: Request,
  body: Body,
  label: { fileName: string; contentType: string; download?: boolean },
): Promise<Response> {
  const etag = `"${body.version}"`;
  const headers: Record<string, string> = { ...fileHeaders(label, label), ETag: etag, "Accept-Ranges": "bytes" };
  const cached = request.headers.get("if-none-match");
  if (cached === "*" || cached?.includes(etag)) return new FastResponse(null, { status: 304, headers });

  const range = requestedRange(request, body.sizeBytes, etag);
  headers["Content-Length"] = String(range ? range.end - range.start + 1 : body.sizeBytes);
  if (range) headers["Content-Range"] = `bytes ${range.start}-${range.end}/${body.sizeBytes}`;
  const stream = request.method === "HEAD" ? null : await body.open(range);
  // srvx hands the socket to any body that has `pipe`, though its types do not say so.
  const piped: unknown =
    stream instanceof FileReader
      ? { pipe: (socket: Writable) => stream.sendTo(socket), destroy: () => stream.destroy() }
      : stream;
  return new FastResponse(piped as ReadableStream | null, { status: range ? 206 : 200, headers });
}
