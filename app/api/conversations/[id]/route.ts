import { handler } from "@/lib/next/handler";

export const GET = handler("GET /api/conversations/{id}");
export const PATCH = handler("PATCH /api/conversations/{id}");
export const DELETE = handler("DELETE /api/conversations/{id}");
