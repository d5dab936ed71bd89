import { api } from "@/lib/client/api";
import { useApi } from "@/lib/client/use-api";
import type { JsonSchema } from "./command/json-schema";

export type ToolListing = { name: string; title: string; description: string; inputSchema: JsonSchema };

type ToolList = { tools: ToolListing[] };

const PATH = "/api/tools";
const none: ToolListing[] = [];

/** The tools that this person can use. */
export function useTools(): ToolListing[] {
  return useApi<ToolList>(PATH).data?.tools ?? none;
}

export const fetchTools = async () => (await api<ToolList>(PATH)).tools;
