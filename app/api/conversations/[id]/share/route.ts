import { handler } from "@/lib/next/handler";

export const GET = handler("GET /api/conversations/{id}/share");
export const PUT = handler("PUT /api/conversations/{id}/share");
export const DELETE = handler("DELETE /api/conversations/{id}/share");
