import { handler } from "@/lib/next/handler";

export const POST = handler("POST /api/mcp-sign-ins/{serverId}");
export const DELETE = handler("DELETE /api/mcp-sign-ins/{serverId}");
