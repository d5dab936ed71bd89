import { recordAudit } from "@/lib/auth/audit";
import { pythonStatusSchema } from "@/lib/contract/python";
import { pythonStatus, startInstallation } from "@/lib/python/python-status";
import { route } from "../route";

export const pythonRoutes = [
  route({
    method: "GET",
    path: "/api/admin/python",
    summary: "Tell whether run_python is offered, and why not",
    access: "admin",
    response: pythonStatusSchema,
    handle: ({ services }) => pythonStatus(services.config),
  }),
  route({
    method: "POST",
    path: "/api/admin/python",
    summary: "Start installing Python's environment from the locked list",
    access: "admin",
    response: pythonStatusSchema,
    status: 202,
    async handle({ services, principal }) {
      await recordAudit(services, principal, { action: "python.install" });
      startInstallation(services);
      return pythonStatus(services.config);
    },
  }),
];
