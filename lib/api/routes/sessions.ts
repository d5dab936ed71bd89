import { handleSession } from "@/lib/auth/sessions";
import { readBody } from "../read-request";
import { route } from "../route";

const MAX_BODY_BYTES = 65_536;

const summaries = {
  "/api/auth/{action}": "next-auth's own routes, for browsers: `csrf`, `session`, `providers` and `signout`",
  "/api/auth/{action}/{provider}": "next-auth's `signin` and `callback`, for a password or single sign-on",
};

export const sessionRoutes = Object.entries(summaries).flatMap(([path, summary]) =>
  (["GET", "POST"] as const).map((method) =>
    route({
      method,
      path: path as keyof typeof summaries,
      summary,
      access: "public",
      produces: ["application/json"],
      otherStatuses: { 302: "The next step of signing in or out" },
      handle: async ({ services, request }) =>
        handleSession(services, request, await readBody(request, MAX_BODY_BYTES)),
    }),
  ),
);
