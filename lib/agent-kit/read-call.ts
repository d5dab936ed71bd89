import { type Message, Role, type Task } from "@a2a-js/sdk";
import { z } from "zod";
import type { CatalogEntry } from "./agent";

const credentialSchema = z.object({ baseUrl: z.url(), token: z.string() });
export type TaskCredential = z.infer<typeof credentialSchema>;

const dataSchema = z.looseObject({
  artifact_id: z.string().nullish(),
  artifacts: z.array(z.custom<CatalogEntry>((entry) => typeof Object(entry).artifact_id === "string")).optional(),
});

export type Call = ReturnType<typeof readCall>;

/** What the caller sent. An answer to a question keeps the parameters and files of the messages before it. */
export function readCall(message: Message, task: Task | undefined) {
  const earlier = (task?.history ?? []).filter(
    ({ role, messageId }) => role === Role.ROLE_USER && messageId !== message.messageId,
  );
  const messages = [...earlier, message];
  const parts = messages.flatMap(({ parts }) => parts);
  const data = parts.flatMap(({ content }) => (content?.$case === "data" ? content.value : []));
  const { artifact_id, artifacts = [], ...params } = dataSchema.parse(Object.assign({}, ...data));

  const links = new Map<string, string>();
  for (const { content, metadata } of parts) {
    if (content?.$case === "url" && metadata?.artifact_id) links.set(String(metadata.artifact_id), content.value);
  }
  return {
    message: textPartsOf(message),
    history: earlier.map(textPartsOf),
    params,
    artifactIds: [...new Set([...(artifact_id ? [artifact_id] : []), ...links.keys()])],
    artifacts,
    links,
    credential: credentialSchema.safeParse(message.metadata?.vitrine).data,
  };
}

const textPartsOf = ({ parts }: Message) =>
  parts.flatMap(({ content }) => (content?.$case === "text" ? content.value : [])).join("\n");
