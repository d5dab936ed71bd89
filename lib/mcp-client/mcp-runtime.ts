import { createMcpConnections } from "./connections";
import { readServersFile } from "./read-servers-file";

/** What a process holds for outside MCP servers. */
export type McpRuntime = Awaited<ReturnType<typeof createMcpRuntime>>;

declare module "@/lib/platform/services" {
  interface Services {
    mcp: McpRuntime;
  }
}

export async function createMcpRuntime(configFile: string | undefined) {
  return {
    fileServers: await readServersFile(configFile),
    connections: createMcpConnections(),
    /** The servers whose tools are being listed again in the background. */
    refreshing: new Set<string>(),
  };
}
