import { handler } from "@/lib/next/handler";

export const GET = handler("GET /api/projects/{id}");
export const PATCH = handler("PATCH /api/projects/{id}");
export const DELETE = handler("DELETE /api/projects/{id}");
