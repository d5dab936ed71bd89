import { handler } from "@/lib/next/handler";

export const GET = handler("GET /api/admin/python");
export const POST = handler("POST /api/admin/python");
