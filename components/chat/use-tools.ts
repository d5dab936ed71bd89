import { useApi } from "@/lib/client/use-api";
import type { JsonSchema } from "./command/json-schema";

export type ToolListing = { name: string; title: string; description: string; inputSchema: JsonSchema };

const none: ToolListing[] = [];

/** The tools that this person can use. */
export function useTools(): ToolListing[] {
  return useApi<{ tools: ToolListing[] }>("/api/tools").data?.tools ?? none;
}
