import { apiUrl } from "@/lib/client/api";
import { useApi } from "@/lib/client/use-api";

/** The ways to sign in; undefined while they load. next-auth writes this answer, so the route has no schema for it. */
export const useProviders = () =>
  useApi(apiUrl("/api/auth/{action}", { action: "providers" })).data as { oidc?: { name: string } } | undefined;
