import { z } from "zod";
import type { FoundModel } from "@/lib/contract/model";

/** Fields that a server leaves out, or fills with something else, read as undefined. */
export const maybe = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);
export const maybeTokens = maybe(z.number().int().positive());

/** Calls a path beside the server's `/v1`, with POST if there is a body. Gives undefined for any answer but JSON with 200. */
export type AskServer = (path: string, body?: object) => Promise<unknown>;

export type Sampling = { temperature?: number; topP?: number };

/** A program that serves models, and tells more about them than OpenAI's list of names does. */
export type ServerKind = {
  name: string;
  /** `owner` is the `owned_by` of the first model in its list. */
  recognises(owner: string | undefined, ask: AskServer): boolean | Promise<boolean>;
  /** What it tells about these models without loading them, in their order. */
  describe?(names: string[], ask: AskServer): Promise<Partial<FoundModel>[]>;
  /** The window with which the model runs now. It is asked before every reply, and may load the model. */
  windowOf?(name: string, ask: AskServer): Promise<number | undefined>;
  /** The model's own settings, for a server that would not use them by itself. */
  samplingOf?(name: string, ask: AskServer): Promise<Sampling>;
  /** How an admin gives a model a larger window. */
  windowAdvice: string;
};

export const chatCapabilities = (tools: boolean, vision: boolean): FoundModel["capabilities"] => [
  "chat",
  ...(tools ? (["tools"] as const) : []),
  ...(vision ? (["vision"] as const) : []),
];
