import { z } from "zod";

export const agentCardSummarySchema = z.object({
  name: z.string(),
  description: z.string(),
  version: z.string(),
  protocolVersion: z.string(),
  streaming: z.boolean(),
  skills: z.array(z.object({ name: z.string(), description: z.string(), examples: z.array(z.string()) })),
});
export type AgentCardSummary = z.infer<typeof agentCardSummarySchema>;
