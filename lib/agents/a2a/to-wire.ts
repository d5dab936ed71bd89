import { randomUUID } from "node:crypto";
import { SendMessageRequest } from "@a2a-js/sdk";
import type { TaskThread } from "../../contract/agent";

export type TaskMessage = {
  text: string;
  files: { id: string; url: string; fileName: string; contentType: string }[];
  data: Record<string, unknown>;
  metadata: Record<string, unknown>;
};

export function toWire({ text, files, data, metadata, thread }: TaskMessage & { thread: TaskThread }) {
  const fileParts = files.map((file) => ({
    url: file.url,
    filename: file.fileName,
    mediaType: file.contentType,
    metadata: { artifact_id: file.id },
  }));
  return SendMessageRequest.fromJSON({
    message: {
      messageId: randomUUID(),
      role: "ROLE_USER",
      taskId: thread.taskId,
      contextId: thread.contextId,
      parts: [{ text }, ...fileParts, { data }],
      metadata,
    },
    // An immediate reply to an answer would be the task as it was: still asking.
    configuration: { returnImmediately: !thread.taskId },
  });
}
