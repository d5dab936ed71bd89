export { McpServersPage as default } from "@/components/admin/mcp/mcp-servers-page";

export const metadata = { title: "MCP servers" };
