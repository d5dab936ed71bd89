import mime from "mime";
import type { ArtifactInput } from "@/lib/artifacts/capture-artifact";
import { fileNameOfUri } from "@/lib/artifacts/uri-body";
import { newCatalogEntrySchema } from "@/lib/contract/catalog";
import { AppError } from "@/lib/errors";
import { parseInput } from "@/lib/parse-input";
import type { ReturnedPart } from "./a2a/returned-part";

async function bodyOf({ body, mimeType, name }: ReturnedPart): Promise<Partial<ArtifactInput>> {
  if (body.type === "json") return { json: body.json, contentType: mimeType ?? "application/json" };
  if (body.type === "bytes") return { bytes: body.bytes, contentType: mimeType };
  if (body.type === "text") {
    return { text: body.text, contentType: mimeType ?? mime.getType(name ?? "") ?? "text/markdown" };
  }
  if (!/^data:/i.test(body.uri)) return { uri: body.uri, contentType: mimeType };
  const decoded = await fetch(body.uri).catch((cause) => {
    throw new AppError("invalid_request", "Its data: URL is not valid.", { cause });
  });
  return { bytes: await decoded.bytes(), contentType: mimeType ?? decoded.headers.get("content-type") };
}

/** A part as a new artifact. Labels that are too long are cut, so that the result itself is not lost. */
export async function partToInput(part: ReturnedPart, agentName: string): Promise<ArtifactInput> {
  const body = await bodyOf(part);
  const { metadata } = parseInput(newCatalogEntrySchema, { uri: body.uri, metadata: part.metadata }, "The part");
  const extension = mime.getExtension(body.contentType ?? "");
  return {
    ...body,
    fileName: part.name || fileNameOfUri(body.uri ?? "") || `${agentName}-result${extension ? `.${extension}` : ""}`,
    description: part.description?.slice(0, 4000),
    jsonType: part.jsonType?.slice(0, 255),
    tags: part.tags.slice(0, 50).map((tag) => tag.slice(0, 100)),
    metadata: metadata ?? {},
  };
}
