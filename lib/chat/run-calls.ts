import type { FilePart, JSONValue, ToolCallPart, ToolResultPart } from "ai";
import { AppError, describeError } from "@/lib/errors";
import type { StepAnswer } from "@/lib/models/stream-step";
import type { Step } from "@/lib/models/wire/turn";
import { callTool } from "./call-tool";
import { imagePart, type ModelImage } from "./prompt/attachments";
import { FIND_TOOLS, type Toolbox } from "./prompt/offer-tools";
import type { Reply } from "./reply";

type Setting = {
  reply: Reply;
  toolbox?: Toolbox;
  /** The tools that the model was told of. */
  offered: string[];
  /** The calls whose input was not JSON. */
  malformed: Set<string>;
  hasVision: boolean;
};

async function outputOf(
  { reply, toolbox, offered, malformed }: Setting,
  { toolCallId, toolName, input }: ToolCallPart,
  showImage?: (image: ModelImage) => void,
): Promise<ToolResultPart["output"]> {
  if (toolbox && toolName === FIND_TOOLS) {
    return { type: "json", value: toolbox.find(Object.values(Object(input)).join(" ")) };
  }
  const tool = toolbox?.named(toolName);
  try {
    if (!tool) {
      const near = toolbox?.find(toolName).found.map(({ name }) => name) ?? [];
      const advice = near.length > 0 ? `Did you mean ${near.join(" or ")}?` : "Use only the tools that you were given.";
      throw new AppError("not_found", `There is no tool named ${toolName}. ${advice}`);
    }
    if (!offered.includes(toolName)) toolbox?.load([tool]);
    if (malformed.has(toolCallId)) throw new AppError("invalid_request", "The input is not valid JSON. Send it again.");
    const output = await callTool(reply, tool, { toolCallId, input, caller: "model", showImage });
    reply.write({ type: "tool-output-available", toolCallId, output });
    return { type: "json", value: output as JSONValue };
  } catch (error) {
    const { code, message } = describeError(error);
    // It may have been given only a brief definition.
    if (tool && code === "invalid_request") toolbox?.load([tool]);
    reply.write({ type: "tool-output-error", toolCallId, errorText: message });
    return { type: "error-text", value: message };
  }
}

/** Runs the calls of an answer side by side. A failure is a result, from which the model can correct itself. */
export async function runCalls(setting: Setting, { content, providerOptions }: StepAnswer): Promise<Step> {
  const images: FilePart[] = [];
  const showImage = setting.hasVision ? (image: ModelImage) => void images.push(imagePart(image)) : undefined;
  const results = await Promise.all(
    content
      .filter((part) => part.type === "tool-call")
      .map(async (call): Promise<ToolResultPart> => {
        const { toolCallId, toolName } = call;
        return { type: "tool-result", toolCallId, toolName, output: await outputOf(setting, call, showImage) };
      }),
  );
  return { content, results, images, providerOptions };
}
