import { randomUUID } from "node:crypto";
import { createReadStream } from "node:fs";
import { basename } from "node:path";
import mime from "mime";
import type { AgentContext, ArtifactDetails, CatalogEntry } from "./agent";
import type { VitrineClient } from "./vitrine-client";

// In base64, a chunk stays under the 4 MiB that the SDK's client takes in one event.
const CHUNK_BYTES = 1024 * 1024;

/** Publishes an artifact event, given in A2A 1.0's wire form. */
export type PublishArtifact = (event: { artifact: object; append?: boolean; lastChunk?: boolean }) => void;

type Senders = Pick<AgentContext, "sendJsonArtifact" | "sendTextArtifact" | "sendFile" | "sendArtifactReference">;
type Details = ArtifactDetails & { jsonType?: string };

/**
 * With a task credential, a result goes into Vitrine's catalog first, which gives it its id, and the A2A artifact
 * only names it. Any other caller gets the result itself.
 */
export function artifactSenders(publish: PublishArtifact, vitrine: VitrineClient | undefined): Senders {
  function artifactOf(artifactId: string, details: Details, part: object) {
    const { name, description, mimeType, tags, jsonType } = details;
    const metadata = { ...details.metadata, tags, json_type: jsonType };
    return { artifactId, name, description, metadata, parts: [{ ...part, mediaType: mimeType }] };
  }

  function announce(id: string, details: Details, part: object = { url: `artifact:${id}` }) {
    publish({ artifact: artifactOf(id, details, part), lastChunk: true });
    return id;
  }

  async function send(details: Details, body: Partial<CatalogEntry>, part: object) {
    if (!vitrine) return announce(randomUUID(), details, part);
    const { mimeType, jsonType, ...rest } = details;
    return announce(await vitrine.register({ ...rest, ...body, mime_type: mimeType, json_type: jsonType }), details);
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

  return {
    sendJsonArtifact: ({ payload, name = "result.json", ...details }) =>
      send({ ...details, name }, { json_body: payload }, { data: payload }),

    sendTextArtifact: ({ text, name = "result.md", ...details }) =>
      send({ ...details, name }, { text_body: text }, { text }),

    sendArtifactReference({ uri, name = "Reference", ...details }) {
      if (uri) return send({ ...details, name }, { uri }, { url: uri });
      const tags = [...new Set([...(details.tags ?? []), "citation"])];
      return send({ ...details, name, tags }, {}, { text: details.description ?? name });
    },

    async sendFile({ path, name = basename(path), mimeType = mime.getType(name) ?? undefined, ...rest }) {
      const details = { ...rest, name, mimeType };
      return vitrine ? announce(await vitrine.upload(path, details), details) : sendInChunks(path, details);
    },
  };
}
