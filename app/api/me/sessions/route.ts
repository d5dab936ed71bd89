import { handler } from "@/lib/next/handler";

export const GET = handler("GET /api/me/sessions");
export const DELETE = handler("DELETE /api/me/sessions");
