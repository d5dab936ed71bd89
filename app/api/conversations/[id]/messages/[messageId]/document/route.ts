import { handler } from "@/lib/next/handler";

export const POST = handler("POST /api/conversations/{id}/messages/{messageId}/document");
