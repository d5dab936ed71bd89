import { isDeepStrictEqual } from "node:util";
import type { FilePart, JSONValue, ToolCallPart, ToolResultPart } from "ai";
import { AppError, describeError } from "@/lib/errors";
import type { StepAnswer } from "@/lib/models/stream-step";
import type { Step } from "@/lib/models/wire/turn";
import { hashInput } from "@/lib/platform/keyed-calls";
import { inputJsonSchemaOf } from "@/lib/tools/input-json-schema";
import { callTool } from "./call-tool";
import { type FindFile, mendInput } from "./mend-input";
import { imagePart, type ModelImage } from "./prompt/attachments";
import { loadCatalogLines } from "./prompt/catalog-lines";
import { FIND_TOOLS, isAdded, type Toolbox } from "./prompt/offer-tools";
import type { Reply } from "./reply";

type Setting = {
  reply: Reply;
  toolbox?: Toolbox;
  /** The tools that the model was told of. */
  offered: string[];
  /** The calls whose input was not JSON. */
  malformed: Set<string>;
  hasVision: boolean;
  /** Hashes of this reply's calls that made files. */
  made: Set<string>;
};

const MADE_ALREADY = "This step is done already, and its files are above. Do not repeat it: go on, or answer.";

/** Versions share their name, and the newest is meant. Two documents of one name are not told apart by guessing. */
async function fileFinder(reply: Reply): Promise<FindFile> {
  const byName = Map.groupBy(await loadCatalogLines(reply), ({ name }) => name);
  return (name) => {
    const [newest, ...others] = byName.get(name) ?? [];
    return others.every(({ seriesId }) => seriesId === newest?.seriesId) ? newest?.id : undefined;
  };
}

async function outputOf(
  { reply, toolbox, offered, malformed, made }: Setting,
  { toolCallId, toolName, input: given }: ToolCallPart,
  showImage?: (image: ModelImage) => void,
): Promise<ToolResultPart["output"]> {
  if (toolbox && toolName === FIND_TOOLS) {
    return { type: "json", value: toolbox.find(Object.values(Object(given)).join(" ")) };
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
    const input = isAdded(toolName) ? given : mendInput(given, inputJsonSchemaOf(tool), await fileFinder(reply));
    // The chat's cards and later prompts read the input from the reply.
    if (!isDeepStrictEqual(input, given)) reply.write({ type: "tool-input-available", toolCallId, toolName, input });
    const key = hashInput([toolName, input]);
    if (made.has(key)) throw new AppError("conflict", MADE_ALREADY);
    const output = await callTool(reply, tool, { toolCallId, input, caller: "model", showImage });
    // A model's picture or voice differs each time, and so may what an outside tool does.
    if (output.artifacts?.length && !tool.readOnly && !tool.requires?.capability && !isAdded(toolName)) made.add(key);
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
