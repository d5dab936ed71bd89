import { randomUUID } from "node:crypto";
import { createReadStream } from "node:fs";
import { basename, extname } from "node:path";
import mime from "mime";
import { schemeOf } from "../resolver/uri-rights";
import type { AgentContext, ArtifactDetails, CatalogEntry } from "./agent";
import type { ArtifactFiles } from "./artifact-files";
import type { TaskClient } from "./task-client";

// In base64, a chunk stays under the 4 MiB that the SDK's client takes in one event.
const CHUNK_BYTES = 1024 * 1024;

/** Vitrine may not read the file, cannot read it, or has another at that path. */
const isNotInPlace = (error: unknown) =>
  ["forbidden", "unreadable_file", "conflict", "invalid_request"].includes(Object(error).code);

/** Publishes an artifact event, given in A2A 1.0's wire form. */
export type PublishArtifact = (event: { artifact: object; append?: boolean; lastChunk?: boolean }) => void;

type Senders = Pick<AgentContext, "sendJsonArtifact" | "sendTextArtifact" | "sendFile" | "sendArtifactReference">;
type Details = ArtifactDetails & { jsonType?: string };

/**
 * With a task credential, a result goes into Vitrine's catalog first, which gives it its id, and the A2A artifact
 * only names it. Any other caller gets the result itself.
 */
export function artifactSenders(
  publish: PublishArtifact,
  vitrine: TaskClient | undefined,
  files: ArtifactFiles,
): Senders {
  function artifactOf(artifactId: string, details: Details, part: object) {
    const { name, description, mimeType, tags, jsonType } = details;
    const metadata = { ...details.metadata, tags, json_type: jsonType };
    return { artifactId, name, description, metadata, parts: [{ ...part, mediaType: mimeType }] };
  }

  function announce(id: string, details: Details, part: object = { url: `artifact:${id}` }) {
    publish({ artifact: artifactOf(id, details, part), lastChunk: true });
    return id;
  }

  async function send(details: Details, body: Partial<CatalogEntry>, part: object, sameAs?: string) {
    if (!vitrine) return announce(randomUUID(), details, part);
    const { mimeType, jsonType, ...rest } = details;
    const entry = { ...rest, ...body, mime_type: mimeType, json_type: jsonType };
    return announce(await vitrine.register(entry, sameAs), details);
  }

  async function sendInChunks(path: string, details: Details) {
    const id = randomUUID();
    const chunkOf = (raw: string) => artifactOf(id, details, { raw, filename: details.name });
    publish({ artifact: chunkOf("") });
    for await (const chunk of createReadStream(path, { highWaterMark: CHUNK_BYTES })) {
      publish({ artifact: chunkOf(chunk.toString("base64")), append: true });
    }
    publish({ artifact: chunkOf(""), append: true, lastChunk: true });
    return id;
  }

  const sendFile: Senders["sendFile"] = async ({ path, name = basename(path), ...rest }) => {
    const details = { ...rest, name, mimeType: rest.mimeType ?? mime.getType(name) ?? undefined };
    return vitrine ? announce(await vitrine.upload(path, details), details) : sendInChunks(path, details);
  };

  async function sendLocalFile(uri: string, details: Details & { name: string }) {
    const own = await files.ownFile(uri).catch((error: Error) => error);
    // A file that is not the agent's to read may lie where only Vitrine can read it.
    return send(details, { uri }, {}, own instanceof Error ? undefined : own).catch((error) => {
      if (!isNotInPlace(error)) throw error;
      if (own instanceof Error) throw new Error(`The agent cannot send ${basename(uri)}. ${own.message}`);
      // A reference's name is often a title, and the viewer is chosen by the extension.
      const hasExtension = details.name.toLowerCase().endsWith(extname(own).toLowerCase());
      return sendFile({ ...details, path: own, name: hasExtension ? details.name : details.name + extname(own) });
    });
  }

  return {
    sendFile,

    sendJsonArtifact: ({ payload, name = "result.json", ...details }) =>
      send({ ...details, name }, { json_body: payload }, { data: payload }),

    sendTextArtifact: ({ text, name = "result.md", ...details }) =>
      send({ ...details, name }, { text_body: text }, { text }),

    sendArtifactReference({ uri, name = "Reference", ...details }) {
      if (uri && vitrine && schemeOf(uri) === "file") return sendLocalFile(uri, { ...details, name });
      if (uri) return send({ ...details, name }, { uri }, { url: uri });
      const tags = [...new Set([...(details.tags ?? []), "citation"])];
      return send({ ...details, name, tags }, {}, { text: details.description ?? name });
    },
  };
}
