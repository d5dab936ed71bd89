import { z } from "zod";
import { requireAction } from "@/lib/actions/find-actions";
import { presentAction } from "@/lib/actions/present-action";
import { createShare } from "@/lib/artifacts/links/shares";
import { captureRemote } from "@/lib/artifacts/store-remote";
import { requireScope } from "@/lib/auth/principal";
import { descriptionSchema, tagsSchema } from "@/lib/contract/artifact";
import { AppError } from "@/lib/errors";
import { defineTool } from "@/lib/tools/define-tool";
import { readContents } from "./resources";

const artifactId = z.string().max(2000).describe("The file's id.");

function decodeBase64(text: string) {
  const base64 = text.replace(/^data:[^,]*;base64,/, "").replace(/\s/g, "");
  if (/[^\w+/-]/.test(base64.replace(/={1,2}$/, ""))) throw new AppError("invalid_request", "`base64` is not base64.");
  return Buffer.from(base64, "base64");
}

const saveArtifact = defineTool({
  name: "save_artifact",
  title: "Save a file",
  description: "Stores a file in Vitrine and gives its id. Send exactly one of `text`, `base64` and `url`.",
  input: z
    .object({
      fileName: z.string().min(1).max(1000),
      text: z.string().optional(),
      base64: z.string().optional().describe("Up to 32 MiB of bytes."),
      url: z.string().max(8000).optional().describe("A public http(s) address, which Vitrine downloads."),
      contentType: z.string().max(255).optional().describe("Default: by the name's extension."),
      description: descriptionSchema.optional(),
      tags: tagsSchema.optional(),
    })
    .refine(
      ({ text, base64, url }) => [text, base64, url].filter((body) => body !== undefined).length === 1,
      "Send exactly one of text, base64 and url",
    ),
  requires: { artifacts: true },
  async run({ text, base64, url, ...labels }, { services, principal, conversation, signal, save, onSaved }) {
    if (url === undefined) {
      const bytes = base64 === undefined ? Buffer.from(text ?? "") : decodeBase64(base64);
      return { artifacts: [await save({ ...labels, bytes, origin: "uploaded" })] };
    }
    requireScope(principal, "write");
    const place = { ownerId: principal.userId, conversationId: conversation?.id };
    const artifact = await captureRemote(services, {
      ...labels,
      ...place,
      url,
      signal,
      producerAgentId: "save_artifact",
    });
    onSaved?.(artifact);
    return { artifacts: [artifact] };
  },
});

const readArtifact = defineTool({
  name: "read_artifact",
  title: "Read a file",
  description:
    "Gives a file's metadata, a download link and, if it is small, its whole content. " +
    "For PDF, tables, meshes and anything long, use inspect_artifact.",
  input: z.object({ artifactId }),
  readOnly: true,
  async run({ artifactId }, { services, input }) {
    const artifact = await input(artifactId);
    return { ...(await readContents(services, artifact)), artifacts: [artifact] };
  },
});

const shareArtifact = defineTool({
  name: "share_artifact",
  title: "Share a file",
  description: "Makes a public link: anyone who has it can open the file, until it expires or is revoked.",
  input: z.object({ artifactId, expiresAt: z.iso.datetime({ offset: true }).optional().describe("Default: never.") }),
  async run({ artifactId, expiresAt }, { services, principal }) {
    const { artifact, ...share } = await createShare(
      services,
      principal,
      artifactId,
      expiresAt ? new Date(expiresAt) : null,
    );
    return share;
  },
});

const getAction = defineTool({
  name: "get_action",
  title: "Check on an action",
  description: "Tells how an action stands that a tool gave back: awaiting the user's approval, running, or ended.",
  input: z.object({ actionId: z.uuid() }),
  readOnly: true,
  async run({ actionId }, { services, principal }) {
    const action = await requireAction(services, principal, actionId);
    const { id, status, progress, result, error } = await presentAction(services, principal, action);
    return { id, status, progress, result, error };
  },
});

/** Offered over MCP only: our own model is given neither bytes nor links. */
export const ownTools = [saveArtifact, readArtifact, shareArtifact, getAction];
