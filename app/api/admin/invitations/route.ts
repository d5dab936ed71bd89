import { handler } from "@/lib/next/handler";

export const GET = handler("GET /api/admin/invitations");
export const POST = handler("POST /api/admin/invitations");
