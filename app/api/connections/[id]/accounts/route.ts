import { handler } from "@/lib/next/handler";

export const GET = handler("GET /api/connections/{id}/accounts");
export const POST = handler("POST /api/connections/{id}/accounts");
