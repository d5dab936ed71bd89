export { McpSignInsPage as default } from "@/components/settings/mcp-sign-ins/mcp-sign-ins-page";
