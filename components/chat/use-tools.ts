import { getJson } from "@/lib/client/api";
import { useApi } from "@/lib/client/use-api";
import type { ToolForm } from "@/lib/contract/tool-form";
import type { JsonSchema } from "./command/json-schema";

export type ToolListing = {
  name: string;
  title: string;
  description: string;
  inputSchema: JsonSchema;
  form?: ToolForm;
  hasPreview?: boolean;
};

const PATH = "/api/tools";
const none: ToolListing[] = [];

/** The tools that this person can use. */
export function useTools(): ToolListing[] {
  return useApi(PATH).data?.tools ?? none;
}

export const fetchTools = async () => (await getJson(PATH)).tools;
