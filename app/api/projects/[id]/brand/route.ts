import { handler } from "@/lib/next/handler";

export const GET = handler("GET /api/projects/{id}/brand");
export const PATCH = handler("PATCH /api/projects/{id}/brand");
