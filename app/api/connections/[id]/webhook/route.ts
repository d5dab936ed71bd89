import { handler } from "@/lib/next/handler";

export const GET = handler("GET /api/connections/{id}/webhook");
export const POST = handler("POST /api/connections/{id}/webhook");
