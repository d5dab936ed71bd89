import { handler } from "@/lib/next/handler";

export const GET = handler("GET /api/admin/agents");
export const POST = handler("POST /api/admin/agents");
