import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import type { IncomingMessage, Server, ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { principalForCookie } from "@/lib/auth/authenticate";
import { AppError } from "@/lib/errors";
import { packageRoot } from "@/lib/package-root";
import type { Services } from "@/lib/platform/services";

const ASSET = /^\/(_next|__next|vendor\/|icon\.svg|favicon\.ico)/;
const PUBLIC_PAGE = /^\/(login|setup|invite|s)(\/|\?|$)/;

/** Nothing comes from another host. pdf.js needs WebAssembly, and Mermaid and docx-preview need inline styles. */
const contentSecurityPolicy = (nonce: string, dev: boolean) =>
  [
    "default-src 'self'",
    `script-src 'self' 'nonce-${nonce}' 'strict-dynamic' 'wasm-unsafe-eval'${dev ? " 'unsafe-eval'" : ""}`,
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' blob: data:",
    "media-src 'self' blob:",
    "font-src 'self' blob: data:",
    "connect-src 'self' blob: data:",
    "worker-src 'self' blob:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join("; ");

/** Starts Next, and gives the handler of everything that is not the API. */
export async function servePages(services: Services, server: Server, dev: boolean, cleanUp: AsyncDisposableStack) {
  if (!dev && !existsSync(path.join(packageRoot, ".next", "BUILD_ID"))) {
    throw new AppError("unavailable", "The pages are not built. Run `npm run build`, or start with `npm start`.");
  }
  Object.assign(process.env, { NEXT_TELEMETRY_DISABLED: "1", NODE_ENV: dev ? "development" : "production" });
  const { default: next } = await import("next");
  const { port } = server.address() as AddressInfo;
  const app = next({ dir: packageRoot, dev, hostname: services.config.HOST, port, httpServer: server });
  await app.prepare();
  cleanUp.defer(() => app.close());
  const render = app.getRequestHandler();

  return async (req: IncomingMessage, res: ServerResponse) => {
    const url = req.url ?? "/";
    res.setHeader("X-Content-Type-Options", "nosniff");
    if (ASSET.test(url)) return render(req, res);
    if (!PUBLIC_PAGE.test(url) && !(await principalForCookie(services, req.headers.cookie ?? ""))) {
      return void res
        .writeHead(307, { Location: url === "/" ? "/login" : `/login?next=${encodeURIComponent(url)}` })
        .end();
    }
    const nonce = randomBytes(16).toString("base64");
    const policy = contentSecurityPolicy(nonce, dev);
    // Next reads the nonce for its own scripts from the request's policy.
    Object.assign(req.headers, { "x-nonce": nonce, "content-security-policy": policy });
    res.setHeader("Content-Security-Policy", policy).setHeader("Referrer-Policy", "same-origin");
    return render(req, res);
  };
}
