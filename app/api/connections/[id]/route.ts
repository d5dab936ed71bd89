import { handler } from "@/lib/next/handler";

export const GET = handler("GET /api/connections/{id}");
export const PATCH = handler("PATCH /api/connections/{id}");
export const DELETE = handler("DELETE /api/connections/{id}");
