import { handler } from "@/lib/next/handler";

export const GET = handler("GET /api/connections");
export const POST = handler("POST /api/connections");
