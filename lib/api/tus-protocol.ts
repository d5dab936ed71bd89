import { z } from "zod";
import type { UploadLabels, UploadRow } from "@/db/schema/uploads";
import { AppError } from "@/lib/errors";

// https://tus.io/protocols/resumable-upload
const VERSION = "1.0.0";
export const TUS_BODY_TYPE = "application/offset+octet-stream";
const MAX_METADATA_CHARACTERS = 8192;

export const tusHeaders = { "Tus-Resumable": VERSION, "Cache-Control": "no-store" };

export const tusCapabilities = (maxBytes: number) => ({
  ...tusHeaders,
  "Tus-Version": VERSION,
  "Tus-Extension": "creation,creation-with-upload,termination,expiration",
  "Tus-Max-Size": String(maxBytes),
});

export function requireTusVersion({ headers }: Request) {
  if (headers.get("tus-resumable") === VERSION) return;
  throw new AppError("precondition_failed", `Send the header Tus-Resumable: ${VERSION}, or use POST /api/artifacts.`, {
    headers: { "Tus-Version": VERSION },
  });
}

export function byteCountIn({ headers }: Request, name: "Upload-Length" | "Upload-Offset") {
  const value = headers.get(name) ?? "";
  if (!/^\d{1,15}$/.test(value)) throw new AppError("invalid_request", `Send ${name} as a whole number of bytes.`);
  return Number(value);
}

const labelsSchema = z.object({
  filename: z.string("is needed"),
  filetype: z.string().optional(),
  conversationId: z.guid("must be a UUID").optional(),
  projectId: z.guid("must be a UUID").optional(),
  derivedFrom: z.guid("must be a UUID").optional(),
  replaces: z.guid("must be a UUID").optional(),
});

export function labelsIn({ headers }: Request): UploadLabels {
  const invalid = (problem: string) => new AppError("invalid_request", `In Upload-Metadata, ${problem}.`);
  const header = headers.get("upload-metadata") ?? "";
  if (header.length > MAX_METADATA_CHARACTERS) throw invalid(`${MAX_METADATA_CHARACTERS} characters are the limit`);
  const pairs = header.split(",").flatMap((pair) => {
    const [key, value = "", ...rest] = pair.trim().split(" ");
    if (rest.length > 0 || !/^[\w+/-]*={0,2}$/.test(value)) throw invalid(`${key} must be in base64`);
    return value ? [[key, Buffer.from(value, "base64").toString()]] : [];
  });
  const { data, error } = labelsSchema.safeParse(Object.fromEntries(pairs));
  if (!data) throw invalid(error.issues.map((issue) => `${issue.path.join(".")} ${issue.message}`).join(", "));
  return data;
}

/**
 * The offset that clients see. They stop when it equals the length, so the last byte counts only once the artifact
 * exists: an upload whose joining was interrupted is then resumed like any other.
 */
export const offsetOf = ({ artifactId, receivedBytes, sizeBytes }: UploadRow) =>
  artifactId ? sizeBytes : Math.min(receivedBytes, Math.max(0, sizeBytes - 1));

export const progressHeaders = (upload: UploadRow) => ({
  ...tusHeaders,
  "Upload-Offset": String(offsetOf(upload)),
  ...(upload.artifactId ? { "Artifact-Id": upload.artifactId } : { "Upload-Expires": upload.expiresAt.toUTCString() }),
});

export const statusHeaders = (upload: UploadRow) => ({
  ...progressHeaders(upload),
  "Upload-Length": String(upload.sizeBytes),
  "Upload-Metadata": Object.entries(upload.labels)
    .map(([key, value]) => `${key} ${Buffer.from(value).toString("base64")}`)
    .join(","),
});
