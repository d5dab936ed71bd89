import { handler } from "@/lib/next/handler";

export const POST = handler("POST /api/admin/agents/{id}/check");
