import { handler } from "@/lib/next/handler";

export const GET = handler("GET /api/mcp-sign-ins");
export const POST = handler("POST /api/mcp-sign-ins");
