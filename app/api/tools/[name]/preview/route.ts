import { handler } from "@/lib/next/handler";

export const POST = handler("POST /api/tools/{name}/preview");
