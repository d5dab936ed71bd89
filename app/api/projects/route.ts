import { handler } from "@/lib/next/handler";

export const GET = handler("GET /api/projects");
export const POST = handler("POST /api/projects");
