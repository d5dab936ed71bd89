import { sql } from "drizzle-orm";
import { z } from "zod";
import { packageVersion } from "@/lib/package-root";
import { route } from "../route";

const response = z.object({ status: z.literal("ok"), version: z.string() });
const ok = { status: "ok", version: packageVersion } as const;

export const healthRoutes = [
  route({
    method: "GET",
    path: "/api/health",
    summary: "Readiness: 200 when the server has started and its database answers",
    access: "public",
    response: response.extend({ installationId: z.uuid().describe("The same for all processes on one database.") }),
    async handle({ services }) {
      await services.db.execute(sql`select 1`);
      return { ...ok, installationId: services.installationId };
    },
  }),
  route({
    method: "GET",
    path: "/api/health/live",
    summary: "Liveness: 200 while the process answers, whatever the database does",
    access: "public",
    response,
    handle: () => ok,
  }),
];
