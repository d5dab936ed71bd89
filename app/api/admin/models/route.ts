import { handler } from "@/lib/next/handler";

export const GET = handler("GET /api/admin/models");
export const POST = handler("POST /api/admin/models");
