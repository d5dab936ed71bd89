import { handler } from "@/lib/next/handler";

export const PATCH = handler("PATCH /api/admin/mcp-servers/{id}/tools/{tool}");
