import { existsSync } from "node:fs";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { AppError } from "@/lib/errors";
import { packageRoot } from "@/lib/package-root";
import type { Services } from "@/lib/platform/services";

/** Starts Next in this process, and gives the listener that runs its pages and route handlers. */
export async function startNext(services: Services, server: Server, dev: boolean, cleanUp: AsyncDisposableStack) {
  if (!dev && !existsSync(path.join(packageRoot, ".next", "BUILD_ID"))) {
    throw new AppError("unavailable", "The pages are not built. Run `npm run build`, or start with `npm start`.");
  }
  Object.assign(process.env, { NEXT_TELEMETRY_DISABLED: "1", NODE_ENV: dev ? "development" : "production" });
  const { default: next } = await import("next");
  const { port } = server.address() as AddressInfo;
  const app = next({ dir: packageRoot, dev, hostname: services.config.HOST, port, httpServer: server });
  await app.prepare();
  cleanUp.defer(() => app.close());
  return app.getRequestHandler();
}
