import { handler } from "@/lib/next/handler";

export const PATCH = handler("PATCH /api/admin/agents/{id}");
export const DELETE = handler("DELETE /api/admin/agents/{id}");
