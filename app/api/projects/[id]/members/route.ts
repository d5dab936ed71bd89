import { handler } from "@/lib/next/handler";

export const GET = handler("GET /api/projects/{id}/members");
export const POST = handler("POST /api/projects/{id}/members");
