import type { z } from "zod";
import type { ConversationRow } from "@/db/schema/conversations";
import type { Artifact } from "@/lib/artifacts/artifact";
import type { ArtifactInput, CaptureInput } from "@/lib/artifacts/capture-artifact";
import type { Principal } from "@/lib/auth/principal";
import type { Chart } from "@/lib/contract/chart";
import type { ViewName } from "@/lib/contract/formats";
import type { ModelCapability } from "@/lib/contract/model";
import type { ArtifactAction } from "@/lib/contract/project-roles";
import type { ToolForm } from "@/lib/contract/tool-form";
import type { Services } from "@/lib/platform/services";

/** One call of a tool: for whom, where, and how it reports back. */
export type ToolCall = {
  services: Services;
  principal: Principal;
  /** One that the principal may write to. */
  conversation?: ConversationRow;
  /** Who chose the tool and its input. */
  caller: "model" | "person" | "api" | "mcp";
  signal: AbortSignal;
  idempotencyKey?: string;
  /** In a chat: where the call stands. Aborting `handOver` leaves the reply to the process that takes the work over. */
  inReply?: { messageId: string; toolCallId: string; handOver: AbortController };
  /** Adds a line to the call's trail in the chat. */
  progress?(message: string): void;
  /** Shows a picture to a vision model along with the result. It is not stored. */
  showImage?(image: { bytes: Uint8Array; contentType: string }): void;
  /** Hears of each artifact that the tool opens, before anything is said of it. */
  onRead?(artifact: Artifact): void;
  /** Hears of each artifact as it is saved, so that it stays in the reply if the tool then fails. */
  onSaved?(artifact: Artifact): void;
};

export type ToolContext = ToolCall & {
  /** The artifact that an id or a URL of ours names, access-checked. It joins `derivedFrom` of what is saved after. */
  input(reference: string, action?: ArtifactAction): Promise<Artifact>;
  /** Captures an artifact for the caller, into the conversation's catalog, with this tool as its producer. */
  save(artifact: ArtifactInput & Partial<Pick<CaptureInput, "origin">>): Promise<Artifact>;
};

/**
 * JSON without links. Clients get `artifacts` with fresh links, and the model gets their ids and names.
 * `action` says that the work awaits approval or runs as a job.
 */
export type ToolResult = { artifacts?: Artifact[]; action?: { id: string; status: string }; [field: string]: unknown };

/**
 * When a tool is worth its place in a window too small for all of them. Every tool is matched against the person's
 * message by its name, title and description; this adds to that. The model can always ask for the others.
 */
export type ToolNeed = {
  /** More words with which people ask for it: "plot graph visualise". */
  words?: string;
  /** It is offered when the conversation has a file of one of these views, or with "any", a file at all. */
  views?: ViewName[] | "any";
  /** The only input fields that matter for files of these views, the main ones first. Undefined stands for files that have none. */
  fieldsFor?(views: (ViewName | undefined)[]): string[];
  /** Optional fields that a small model is told to give, since it would leave them out where they matter. */
  insistsOn?: string[];
};

export type Tool<Schema extends z.ZodType = z.ZodType> = {
  name: string;
  /** For people: "Generate an image". */
  title: string;
  /** For the model. In a small window it may get only the first sentence. */
  description: string;
  need?: ToolNeed;
  input: Schema;
  /** Offered in place of the JSON Schema made from `input`. */
  inputJsonSchema?: Record<string, unknown>;
  /** How its slash command is put to a person. No model sees this. Without it, the form shows the schema as it is. */
  form?: ToolForm;
  /** It is offered only when these hold. */
  requires?: { artifacts?: true; capability?: ModelCapability };
  /** A further requirement: a sentence while it is unmet. It runs before every reply, so it must be quick. */
  whyUnavailable?(services: Services): Promise<string | undefined>;
  /** It changes nothing, so it also runs in a conversation that the caller can only read. */
  readOnly?: true;
  /** Markdown for a person who gets the result with no model to word it. */
  replyText?(result: Record<string, unknown>): string;
  /** The chart that `run` would save, for the form to show while it is filled in. It saves nothing. */
  preview?(input: z.output<Schema>, context: ToolContext): Promise<{ chart: Chart; notes: string[] }>;
  /** Throws an AppError whose message is fit for the user and the model. */
  run(input: z.output<Schema>, context: ToolContext): Promise<ToolResult>;
};

/** Tools that depend on who asks or on what an admin has set up. It runs before every reply, so it must be quick. */
export type ToolSource = (services: Services, principal: Principal) => Promise<Tool[]>;

export const defineTool = <Schema extends z.ZodType>(tool: Tool<Schema>): Tool => tool;
