import { randomBytes } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { createApi } from "@/lib/api/create-api";
import { principalForCookie } from "@/lib/auth/authenticate";
import { bridge } from "@/lib/next/bridge";
import type { Services } from "@/lib/platform/services";
import type { NextListener } from "./serve-through-next";

const ASSET = /^\/(_next|__next|vendor\/|icons\/|icon\.svg|favicon\.ico|manifest\.webmanifest)/;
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

/** Serves everything that is not the API: it sends strangers to sign in, sets the page's policy, and calls Next. */
export function servePages(services: Services, next: NextListener, dev: boolean) {
  const api = createApi(services);

  /** A page's data comes from the API's own routes, called in this process, so one access rule holds for both. */
  const loaderFor = (cookie: string) => async (url: string) => {
    const { response, route, error } = await api(new Request(new URL(url, services.baseUrl), { headers: { cookie } }));
    if (response.status >= 500) services.log.error({ err: error, route }, "A page's data could not be loaded");
    return response;
  };

  return async (req: IncomingMessage, res: ServerResponse) => {
    const url = req.url ?? "/";
    res.setHeader("X-Content-Type-Options", "nosniff");
    if (ASSET.test(url)) return bridge.page.run(loaderFor(""), next, req, res);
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
    return bridge.page.run(loaderFor(req.headers.cookie ?? ""), next, req, res);
  };
}
