import { handler } from "@/lib/next/handler";

export const PATCH = handler("PATCH /api/projects/{projectId}/members/{userId}");
export const DELETE = handler("DELETE /api/projects/{projectId}/members/{userId}");
