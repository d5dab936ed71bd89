import { readFile } from "node:fs/promises";
import path from "node:path";
import { defineAgent } from "@/lib/agent-kit/define-agent";

const senders = {
  json: "sendJsonArtifact",
  text: "sendTextArtifact",
  file: "sendFile",
  reference: "sendArtifactReference",
  status: "sendStatusUpdate",
};

/** Follows the `steps` of a wire vector with the TypeScript kit. */
export const scriptedAgent = defineAgent({
  name: "scripted",
  skills: [],
  async run(context) {
    const { message, history, artifactIds, artifacts, params } = context;
    for (const [kind, value] of params.steps.flatMap(Object.entries)) {
      if (kind === "return") return value;
      if (kind === "throw") throw new Error(value);
      if (kind === "read") {
        const file = await context.getArtifactFilePath(value);
        return `${path.extname(file)} ${await readFile(file, "utf8")}`;
      }
      if (kind === "describe") {
        return {
          message,
          history,
          artifactIds,
          catalog: artifacts.map((one) => one.artifact_id),
          [value]: params[value],
        };
      }
      const { mime_type: mimeType, json_type: jsonType, ...rest } = value;
      const sentId = await context[senders[kind]]({ ...rest, mimeType, jsonType });
      if (sentId?.startsWith("id-")) await context.sendStatusUpdate({ message: `Sent ${sentId}` });
    }
  },
});
