import { handler } from "@/lib/next/handler";

export const DELETE = handler("DELETE /api/me/sessions/{id}");
