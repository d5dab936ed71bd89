import { handler } from "@/lib/next/handler";

export const DELETE = handler("DELETE /api/task-notices/{conversationId}");
