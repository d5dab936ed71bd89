import { handler } from "@/lib/next/handler";

export const PUT = handler("PUT /api/conversations/{id}/branch");
