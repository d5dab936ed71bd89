import { handler } from "@/lib/next/handler";

export const GET = handler("GET /api/admin/mcp-servers");
export const POST = handler("POST /api/admin/mcp-servers");
