import type { AssistantContent, FilePart, ModelMessage, TextPart, ToolResultPart } from "ai";

export type AnswerPart = Extract<
  Exclude<AssistantContent, string>[number],
  { type: "text" | "reasoning" | "tool-call" }
>;

/** One call of the model: what it wrote, and what its tools gave. */
export type Step = {
  content: AnswerPart[];
  results: ToolResultPart[];
  /** From this part of `content` on, its text words what the tools gave, as a slash command's does. */
  resultsFrom?: number;
  /** Pictures that the tools showed. */
  images?: FilePart[];
  /** What the provider wants back with this step. */
  providerOptions?: ModelMessage["providerOptions"];
};

/** A person's message and the reply to it, in no provider's form. The last turn is the one being answered. */
export type Turn = {
  /** Of its last message in the conversation. */
  position: number;
  question: string;
  /** For each attachment, a line that names it, then its content if the model is given that. */
  files: (TextPart | FilePart)[][];
  steps: Step[];
};
