import { Auth, type AuthConfig } from "@auth/core";
import { CredentialsSignin } from "@auth/core/errors";
import Credentials from "@auth/core/providers/credentials";
import type { ServerRequest } from "srvx";
import { type AppError, isAppError } from "@/lib/errors";
import type { Services } from "@/lib/platform/services";
import { findOidcUser, oidcProviders, signInWithOidc } from "./oidc";
import { type Browser, endSession, principalForSession, SESSION_SECONDS, startSession } from "./session-store";
import { signInWithPassword } from "./sign-in";
import { getUser } from "./users";

class Throttled extends CredentialsSignin {
  override code = "throttled";
}

function passwordProvider(services: Services, address: string, onThrottled: (error: AppError) => void) {
  return Credentials({
    credentials: { email: {}, password: {} },
    async authorize({ email, password }) {
      try {
        const user = await signInWithPassword(services, { email: String(email), password: String(password), address });
        return user ? { id: user.id, email: user.email } : null;
      } catch (error) {
        if (!isAppError(error, "rate_limited")) throw error;
        onThrottled(error);
        throw new Throttled();
      }
    },
  });
}

/** Auth.js keeps no sessions of its own for passwords, so its cookie carries the id of one of ours. */
function sessionConfig(services: Services, browser: Browser, providers: AuthConfig["providers"]): AuthConfig {
  return {
    basePath: "/api/auth",
    secret: services.secrets.authSecret,
    trustHost: true,
    session: { strategy: "jwt", maxAge: SESSION_SECONDS },
    pages: { signIn: "/login", error: "/login" },
    providers: [...providers, ...oidcProviders(services.config)],
    callbacks: {
      signIn: ({ profile }) => !profile || signInWithOidc(services, profile),
      async jwt({ token, user, profile }) {
        if (!user?.id) return (await principalForSession(services, token.sessionId)) ? token : null;
        const account = await (profile ? findOidcUser(services, profile) : getUser(services.db, user.id));
        if (!account) return null;
        return { sub: account.id, email: account.email, sessionId: await startSession(services, account.id, browser) };
      },
    },
    events: {
      async signOut(message) {
        const principal = await principalForSession(services, "token" in message && message.token?.sessionId);
        if (principal?.sessionId) await endSession(services, principal, principal.sessionId);
      },
    },
    logger: {
      error: (error) =>
        services.log[error instanceof CredentialsSignin ? "debug" : "warn"]({ err: error }, "Sign-in failed"),
    },
  };
}

/** The address that the browser used. It decides only where that browser is sent back to, and its cookie's form. */
function originOf({ baseUrl }: Services, { headers }: Request) {
  const base = new URL(baseUrl);
  const host = headers.get("x-forwarded-host") ?? headers.get("host");
  return host === base.host || headers.get("origin") === base.origin ? base.origin : `http://${host}`;
}

/** Answers next-auth's routes. Its handler is Auth.js's `Auth`, which needs nothing of Next. */
export async function handleSession(services: Services, request: ServerRequest, body: Buffer): Promise<Response> {
  const { pathname, search } = new URL(request.url);
  const forwarded = new Request(originOf(services, request) + pathname + search, {
    method: request.method,
    headers: [...request.headers],
    body: request.method === "POST" ? body.toString() : undefined,
  });
  let throttled: AppError | undefined;
  const browser = { userAgent: request.headers.get("user-agent") ?? "", address: request.ip ?? "" };
  const providers = [passwordProvider(services, browser.address, (error) => (throttled = error))];
  const response = await Auth(forwarded, sessionConfig(services, browser, providers));
  if (!throttled || response.status !== 200) return response;
  return new Response(response.body, {
    status: 429,
    headers: [...response.headers, ...Object.entries(throttled.headers)],
  });
}
