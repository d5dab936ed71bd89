import { handler } from "@/lib/next/handler";

export const PATCH = handler("PATCH /api/admin/models/{id}");
export const DELETE = handler("DELETE /api/admin/models/{id}");
