import { handler } from "@/lib/next/handler";

export const GET = handler("GET /api/setup");
export const POST = handler("POST /api/setup");
