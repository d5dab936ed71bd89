import { handler } from "@/lib/next/handler";

export const POST = handler("POST /api/admin/users");
export const GET = handler("GET /api/admin/users");
