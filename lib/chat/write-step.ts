import { InvalidToolInputError, toUIMessageChunk } from "ai";
import type { StepPart } from "@/lib/models/stream-step";
import { FIND_TOOLS } from "./prompt/offer-tools";
import type { Reply, ReplyChunk } from "./reply";

/** What the reply keeps of a stream part. Providers' own metadata is needed only within the turn. */
function chunkOf(part: StepPart): ReplyChunk | undefined {
  if ("toolName" in part && part.toolName === FIND_TOOLS) return undefined;
  if (part.type === "tool-input-start") return { type: part.type, toolCallId: part.id, toolName: part.toolName };
  if (part.type === "tool-call") {
    return { type: "tool-input-available", toolCallId: part.toolCallId, toolName: part.toolName, input: part.input };
  }
  if (!/^(text|reasoning)-(start|delta|end)$/.test(part.type)) return undefined;
  return { ...toUIMessageChunk(part), providerMetadata: undefined } as ReplyChunk;
}

/** Writes one call of the model into the reply. A call that is refused before its first word leaves no trace. */
export function createStepWriter({ write }: Reply) {
  const writer = {
    hasBegun: false,
    /** The calls whose input was not JSON. */
    malformed: new Set<string>(),
    write(part: StepPart) {
      if (part.type === "tool-call" && InvalidToolInputError.isInstance(part.error))
        writer.malformed.add(part.toolCallId);
      const chunk = chunkOf(part);
      if (!chunk) return;
      if (!writer.hasBegun) write({ type: "start-step" });
      writer.hasBegun = true;
      write(chunk);
    },
    finish() {
      if (writer.hasBegun) write({ type: "finish-step" });
    },
  };
  return writer;
}
