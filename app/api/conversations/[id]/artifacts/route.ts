import { handler } from "@/lib/next/handler";

export const GET = handler("GET /api/conversations/{id}/artifacts");
export const POST = handler("POST /api/conversations/{id}/artifacts");
