import { handler } from "@/lib/next/handler";

export const GET = handler("GET /api/artifacts/{id}/passage");
