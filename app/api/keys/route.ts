import { handler } from "@/lib/next/handler";

export const GET = handler("GET /api/keys");
export const POST = handler("POST /api/keys");
