import { handler } from "@/lib/next/handler";

export const GET = handler("GET /api/invitation");
export const POST = handler("POST /api/invitation");
