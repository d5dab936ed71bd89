import { handler } from "@/lib/next/handler";

export const POST = handler("POST /api/conversations");
export const GET = handler("GET /api/conversations");
