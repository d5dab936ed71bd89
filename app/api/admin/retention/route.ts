import { handler } from "@/lib/next/handler";

export const GET = handler("GET /api/admin/retention");
export const PATCH = handler("PATCH /api/admin/retention");
