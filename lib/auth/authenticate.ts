import { getToken } from "@auth/core/jwt";
import { AppError } from "@/lib/errors";
import type { Services } from "@/lib/platform/services";
import { principalForApiKey } from "./api-keys";
import type { Principal } from "./principal";
import { principalForSession } from "./session-store";

export async function principalForCookie(services: Services, cookie: string): Promise<Principal | undefined> {
  const session = await getToken({
    req: { headers: { cookie } },
    secret: services.secrets.authSecret,
    secureCookie: cookie.includes("__Secure-authjs.session-token"),
  });
  return principalForSession(services, session?.sessionId);
}

/** Browsers say where a request comes from; a client that does not is no browser, and has no ambient cookie. */
function isCrossSite({ baseUrl }: Services, { headers }: Request) {
  const site = headers.get("sec-fetch-site");
  if (site) return site !== "same-origin" && site !== "none";
  const origin = headers.get("origin");
  if (!origin) return false;
  return ![headers.get("host"), new URL(baseUrl).host].includes(URL.parse(origin)?.host ?? "");
}

const unauthenticated = (message: string) =>
  new AppError("unauthenticated", message, { headers: { "WWW-Authenticate": "Bearer" } });

/** The API key decides when there is one, and the session cookie otherwise. */
export async function authenticate(services: Services, request: Request): Promise<Principal> {
  const key = /^Bearer +(\S+)$/i.exec(request.headers.get("authorization") ?? "")?.[1];
  if (key) {
    const principal = await principalForApiKey(services, key);
    if (!principal) throw unauthenticated("This API key is unknown or revoked. Make a new one in Settings.");
    return principal;
  }
  const principal = await principalForCookie(services, request.headers.get("cookie") ?? "");
  if (!principal) throw unauthenticated("Sign in, or send an API key as `Authorization: Bearer <key>`.");
  if (!["GET", "HEAD"].includes(request.method) && isCrossSite(services, request)) {
    throw new AppError("forbidden", "Another site cannot make changes with your session. Use an API key.");
  }
  return principal;
}
