import { handler } from "@/lib/next/handler";

export const POST = handler("POST /api/actions/{id}/reject");
