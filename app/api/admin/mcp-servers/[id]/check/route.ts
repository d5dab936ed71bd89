import { handler } from "@/lib/next/handler";

export const POST = handler("POST /api/admin/mcp-servers/{id}/check");
