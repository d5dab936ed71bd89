import { handler } from "@/lib/next/handler";

export const PATCH = handler("PATCH /api/admin/users/{id}");
export const DELETE = handler("DELETE /api/admin/users/{id}");
