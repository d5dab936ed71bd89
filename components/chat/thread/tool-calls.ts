import type { ArtifactMetadata } from "@/lib/contract/artifact";
import type { Message } from "@/lib/contract/conversation";

type ToolOutput = {
  artifacts?: ArtifactMetadata[];
  action?: { id: string; status: string };
  [field: string]: unknown;
};

/** A tool part of a message, with its progress lines. `unfinished`: the reply ended before the tool did. */
export type ToolCall = {
  id: string;
  name: string;
  status: "running" | "done" | "failed" | "unfinished";
  input?: Record<string, unknown>;
  output?: ToolOutput;
  errorText?: string;
  trail: string[];
  /** A person ran it, and no model will put its result into words. */
  isCommand: boolean;
};

export function toolCallOf(message: Message, part: Message["parts"][number], isAnswer = false): ToolCall | undefined {
  if (!("toolCallId" in part)) return undefined;
  const open = message.status === "streaming" ? "running" : "unfinished";
  return {
    id: part.toolCallId,
    name: part.type.replace(/^tool-/, ""),
    status: part.state === "output-available" ? "done" : part.state === "output-error" ? "failed" : open,
    input: part.input as ToolCall["input"],
    output: part.output as ToolCall["output"],
    isCommand: isAnswer && message.status === "complete" && !message.usage && !textOfMessage(message),
    // A slash command fails its reply too, which then shows the cause.
    errorText: part.errorText === message.error?.message ? undefined : part.errorText,
    trail: message.parts.flatMap((line) =>
      line.type === "data-progress" && line.data.toolCallId === part.toolCallId ? line.data.message : [],
    ),
  };
}

export function textOfMessage({ parts }: Message): string {
  return parts.flatMap((part) => (part.type === "text" && part.text ? part.text : [])).join("\n\n");
}

/** For a tool whose title the reader cannot know, since it is not offered to them. */
export const titleFromName = (name: string) =>
  name
    .replace("__", ": ")
    .replaceAll("_", " ")
    .replace("artifact", "file")
    .replace(/^./, (letter) => letter.toUpperCase());
