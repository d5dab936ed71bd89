import { handler } from "@/lib/next/handler";

export const GET = handler("GET /api/auth/{action}/{provider}");
export const POST = handler("POST /api/auth/{action}/{provider}");
