import { handler } from "@/lib/next/handler";

export const GET = handler("GET /api/auth/{action}");
export const POST = handler("POST /api/auth/{action}");
