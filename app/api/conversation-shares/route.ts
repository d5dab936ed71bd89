import { handler } from "@/lib/next/handler";

export const GET = handler("GET /api/conversation-shares");
