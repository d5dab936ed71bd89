import { handler } from "@/lib/next/handler";

export const PATCH = handler("PATCH /api/artifacts/{id}");
export const DELETE = handler("DELETE /api/artifacts/{id}");
