import { sql } from "drizzle-orm";
import { z } from "zod";
import { AppError } from "@/lib/errors";
import { packageVersion } from "@/lib/package-root";
import { isDiskFull } from "@/lib/platform/disk-space";
import { route } from "../route";

const response = z.object({ status: z.literal("ok"), version: z.string() });
const ok = { status: "ok", version: packageVersion } as const;

export const healthRoutes = [
  route({
    method: "GET",
    path: "/api/health",
    summary: "Readiness: 200 when the server has started, its database answers and its disk is not full",
    access: "public",
    response: response.extend({ installationId: z.uuid().describe("The same for all processes on one database.") }),
    async handle({ services }) {
      await services.db.execute(sql`select 1`);
      if (await isDiskFull(services.config)) {
        const message = "The disk is full, so files are refused. Delete files and empty the bin, or add space.";
        throw new AppError("storage_unavailable", message);
      }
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
