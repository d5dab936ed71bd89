import { z } from "zod";
import { runSweep } from "@/lib/artifacts/lifecycle/sweep";
import { recordAudit } from "@/lib/auth/audit";
import { route } from "../route";

export const purgeRoutes = [
  route({
    method: "POST",
    path: "/api/admin/purge",
    summary: "Run the sweep now, and wait for its counts",
    access: "admin",
    response: z.record(z.string(), z.number()),
    async handle({ services, principal }) {
      await recordAudit(services, principal, { action: "purge.run" });
      return runSweep(services, "admin");
    },
  }),
];
